package dev.assay.gate;

import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ChangedFile;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.Event.FileCoverage;
import dev.assay.ledger.Event.Purpose;
import dev.assay.ledger.Event.Waivable;
import dev.assay.ledger.Event.WaiverGranted;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.syntax.Language;
import dev.assay.syntax.Source;
import dev.assay.workspace.Diff;
import dev.assay.workspace.Glob;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Gathers the evidence on each tree that is put to it, against one base. Owned by the gate thread.
 */
final class Judge {

  private final Ledger ledger;
  private final Snapshots snapshots;
  private final Path root;
  private final GateRunner runner;
  private final Scratch scratch;
  private final Terms terms;
  private final List<Check> checks = Ratchet.checks();
  private final List<Gate> gates;
  private final String base;
  private final Map<Gate, Run> baseline = new HashMap<>();
  private boolean baselineTaken;
  private @Nullable ChangeCaptured captured;

  /** Captures the base and seals the gates. */
  Judge(Ledger ledger, Snapshots snapshots, Path root, GateRunner runner, Terms terms)
      throws IOException {
    this.ledger = ledger;
    this.snapshots = snapshots;
    this.root = root;
    this.runner = runner;
    this.scratch = new Scratch(snapshots, runner);
    this.terms = terms;
    this.base = terms.base().orElse(snapshots.captureBase());
    if (terms.base().isPresent()) {
      snapshots.adopt(base);
    }
    this.gates =
        terms.gates().isEmpty()
            ? Gates.detect(root, snapshots.inventory().atBase().files())
            : terms.gates();
    ledger.append(
        Provenance.HARNESS, new BaseSealed(base, gates, checks.stream().map(Check::name).toList()));
    if (!terms.respec().isEmpty()) {
      ledger.append(Provenance.PERSON, new WaiverGranted(Waivable.CHANGED_TESTS, terms.respec()));
    }
  }

  int nextAttempt() {
    return captured == null ? 1 : captured.attempt() + 1;
  }

  boolean hasGates() {
    return !gates.isEmpty();
  }

  Inventory inventory() {
    return snapshots.inventory();
  }

  void takeBaseline() {
    if (baselineTaken) {
      return;
    }
    baselineTaken = true;
    try {
      for (Gate gate : gates) {
        baseline.put(gate, scratch.run(gate, Purpose.BASE, base));
      }
    } catch (IOException e) {
      // The baseline check reports it as not measured.
      LoggerFactory.getLogger(Judge.class).warn("The base could not be checked out", e);
    }
  }

  /** Records the workspace as it is, unless that is on record already. */
  ChangeCaptured capture(int attempt) throws IOException {
    String tree = snapshots.capture();
    return captured != null && captured.tree().equals(tree) ? captured : record(attempt, tree);
  }

  private ChangeCaptured record(int attempt, String tree) throws IOException {
    String patch = snapshots.patch(base, tree);
    List<ChangedFile> files =
        Diff.parse(patch).files().stream()
            .map(file -> new ChangedFile(file.path(), file.added().size(), file.removed().size()))
            .toList();
    // Kept as it was before scrubbing, since the checks need the real lines.
    captured = new ChangeCaptured(attempt, tree, files, patch);
    ledger.append(Provenance.FILE, captured);
    return captured;
  }

  /** Runs the gates and the ratchet on the workspace, unless it equals the base. */
  void examine(int attempt, boolean evenIfUnchanged) throws IOException {
    ChangeCaptured change = record(attempt, snapshots.capture());
    boolean changed = !change.tree().equals(base);
    if (!changed && !evenIfUnchanged) {
      return;
    } else if (changed) {
      takeBaseline();
    }
    List<Trial.Suite> suites = runGates(change.tree());
    // A gate that rewrites a file, as a formatter does, has checked a tree that is gone.
    if (changed && isStale(change.tree())) {
      change = record(attempt, snapshots.capture());
      suites = runGates(change.tree());
    }
    if (changed && !change.tree().equals(base)) {
      ratchet(change, suites);
      if (isStale(change.tree())) {
        // It changed again, so no result speaks of it, and the verdict has to say so.
        capture(attempt);
      }
    }
  }

  /** Whether the workspace is no longer the tree that was last judged. */
  boolean hasMoved() throws IOException {
    return captured == null || isStale(captured.tree());
  }

  /** Files that a gate merely leaves behind do not make its result stale. */
  private boolean isStale(String tree) throws IOException {
    String now = snapshots.capture();
    return !now.equals(tree) && !snapshots.store().differences(tree, now, "a").isEmpty();
  }

  private List<Trial.Suite> runGates(String tree) throws IOException {
    List<Trial.Suite> suites = new ArrayList<>();
    for (Gate gate : gates) {
      Run run = runner.run(gate, Purpose.FINAL, tree, root);
      if (gate.tests() && gate.blocking()) {
        suites.add(
            new Trial.Suite(
                gate, Optional.ofNullable(baseline.get(gate)).filter(Run::isMeasured), run));
      }
    }
    return suites;
  }

  private void ratchet(ChangeCaptured change, List<Trial.Suite> suites) throws IOException {
    Roles roles = new Roles(gates);
    List<FileChange> files = new ArrayList<>();
    for (Diff.File file : Diff.parse(change.patch()).files()) {
      files.add(
          new FileChange(
              file,
              roles.of(file.path()),
              parse(base, file, Diff.Fate.ADDED),
              parse(change.tree(), file, Diff.Fate.DELETED)));
    }
    scratch.fallBehind();
    Trial trial =
        new Trial(
            base,
            change.tree(),
            files,
            suites,
            Glob.of(terms.respec()),
            snapshots.store(),
            scratch);
    List<FileCoverage> coverage = ChangedLines.onFinal(trial);
    if (!coverage.isEmpty()) {
      ledger.append(Provenance.HARNESS, new CoverageMeasured(change.tree(), coverage));
    }
    for (Check check : checks) {
      ledger.append(
          Provenance.HARNESS, new CheckFinished(check.name(), change.tree(), check.examine(trial)));
    }
  }

  private Optional<Source> parse(String tree, Diff.File file, Diff.Fate absentIf)
      throws IOException {
    return file.fate() == absentIf || Language.of(file.path()).isEmpty()
        ? Optional.empty()
        : Source.parse(file.path(), snapshots.store().read(tree, file.path()));
  }
}
