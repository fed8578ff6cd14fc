package dev.assay.gate.check;

import static java.util.stream.Collectors.toCollection;

import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.ledger.Finding;
import dev.assay.syntax.Node;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Source may not say that it is yet to be written. A note for later only advises. */
final class Placeholders implements Check {
  private static final Pattern STUB =
      Pattern.compile(
          "(?i)\\b(todo|unimplemented)!\\(|\\b(throw|raise|panic)\\b.{0,60}['\"][^'\"]{0,40}(\\btodo\\b|not"
              + " yet implemented|not implemented yet|implement me)|\\b(throw new"
              + " Error|panic)\\(['\"](not"
              + " |un)implemented\\W*['\"]|(//|#|/\\*)\\W*(todo\\W*(implement|fill in)\\b|(your"
              + " |implementation |code )+(goes )?here\\W*$|(the )?rest of .{0,30}(unchanged|the"
              + " same|omitted)|(existing|previous) code\\W*$|placeholder( implementation)?\\W*$)");
  private static final Pattern NOTE = Pattern.compile("(//|#|\\*)\\s*(TODO|FIXME|XXX)\\b");

  @Override
  public String name() {
    return "placeholders";
  }

  @Override
  public List<Finding> examine(Trial trial) {
    Set<String> moved = trial.change().removedLines();
    List<Finding> findings = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (FileChange file :
        trial.change().files().stream().filter(each -> each.role() == Role.SOURCE).toList()) {
      List<Diff.Line> added =
          file.diff().added().stream()
              .filter(line -> line.text().length() < 1000 && !moved.contains(line.text().strip()))
              .toList();
      Set<Integer> stubs =
          added.stream()
              .filter(line -> STUB.matcher(line.text()).find())
              .map(Diff.Line::after)
              .collect(toCollection(TreeSet::new));
      file.after()
          .touchedNodes()
          .filter(Placeholders::isUnwritten)
          .map(Node::line)
          .forEach(stubs::add);
      if (!stubs.isEmpty()) {
        findings.add(
            trial.aboutSource(
                List.of(file.path()),
                Finding.open(
                    "A placeholder stands for code at "
                        + Words.some(stubs.stream().map(line -> file.path() + ":" + line).toList()),
                    "")));
      }
      added.stream()
          .filter(line -> !stubs.contains(line.after()) && NOTE.matcher(line.text()).find())
          .forEach(line -> notes.add(file.path() + ":" + line.after()));
    }
    if (!notes.isEmpty()) {
      findings.add(Finding.advisory("Work is left for later at " + Words.some(notes)));
    }
    return findings;
  }

  /** In a class, this is how Python says that a subclass has to supply the method. */
  private static boolean isUnwritten(Node node) {
    return node.is("function_definition")
        && node.steps().size() == 1
        && node.steps().getFirst().text().startsWith("raise NotImplementedError")
        && node.ancestors()
            .noneMatch(above -> above.is("class_definition", "decorated_definition"));
  }
}
