package dev.assay.gate.check;

import static java.util.stream.Collectors.joining;

import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Scrubber;
import dev.assay.workspace.Diff;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** A change may not add a credential. */
final class Secrets implements Check {
  @Override
  public String name() {
    return "secrets";
  }

  @Override
  public List<Finding> examine(Trial trial) {
    Set<String> moved = trial.change().removedLines();
    List<Finding> findings = new ArrayList<>();
    for (FileChange file : trial.change().files()) {
      List<Diff.Line> added =
          file.diff().added().stream()
              .filter(line -> !moved.contains(line.text().strip()))
              .toList();
      String text = added.stream().map(Diff.Line::text).collect(joining("\n"));
      String scrubbed = trial.subject().scrubber().scrub(text);
      List<String> markers = new ArrayList<>(Scrubber.markersIn(scrubbed));
      Scrubber.markersIn(text).forEach(markers::remove);
      if (!markers.isEmpty()) {
        int line =
            added
                .get(
                    (int)
                        text.chars()
                            .limit(Arrays.mismatch(text.toCharArray(), scrubbed.toCharArray()))
                            .filter(c -> c == '\n')
                            .count())
                .after();
        String what =
            file.path()
                + ":"
                + line
                + " adds what looks like a secret ("
                + markers.getFirst().replaceAll(".*:|]", "")
                + "); read it from the environment";
        // Tests hold made-up keys, and a patch from elsewhere is refused only for what was run.
        boolean refuses =
            file.role() != Role.TEST
                && trial.subject().terms().submission().isEmpty()
                && markers.stream().anyMatch(Scrubber::isCertain);
        findings.add(
            trial.aboutSource(
                List.of(file.path()), refuses ? Finding.failed(what, "") : Finding.open(what, "")));
      }
    }
    return findings;
  }
}
