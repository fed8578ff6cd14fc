package dev.assay.gate;

import static java.util.Objects.requireNonNull;

import dev.assay.config.Settings;
import dev.assay.config.Table;
import dev.assay.exec.Programs;
import dev.assay.gate.change.Change;
import dev.assay.gate.change.Roles;
import dev.assay.gate.check.ChangedLines;
import dev.assay.gate.check.Check;
import dev.assay.gate.check.Ratchet;
import dev.assay.gate.check.Subject;
import dev.assay.gate.check.Trial;
import dev.assay.gate.run.Focus;
import dev.assay.gate.run.GateRunner;
import dev.assay.gate.run.Order;
import dev.assay.gate.run.Run;
import dev.assay.gate.run.Scratch;
import dev.assay.gate.run.SkippedException;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ChangedFile;
import dev.assay.ledger.Event.FilesDeclared;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.WaiverGranted;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.Waivable;
import dev.assay.workspace.Diff;
import dev.assay.workspace.IgnoredEdits;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.Snapshots;
import dev.assay.workspace.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the evidence on each tree that is put to it, against one base. Owned by the gate thread.
 */
final class Judge {
  private final Ledger ledger;
  private final Snapshots snapshots;
  private final Store store;
  private final GateRunner runner;
  private final Scratch scratch;
  private final Terms terms;
  private final String base;
  private Stage stage;
  private final List<Gate> gates;
  private final List<Check> checks;
  private final Baselines baselines;
  private final Waypoints waypoints;
  private final KnownFailures knownFailures;
  private final Set<String> oldFailures = new TreeSet<>();
  private final List<GateFinished> tried = new ArrayList<>();
  private @Nullable ChangeCaptured captured;

  /** Captures the base and seals the gates. */
  Judge(
      Ledger ledger,
      Snapshots snapshots,
      Programs programs,
      Path root,
      GateRunner runner,
      Terms terms)
      throws IOException {
    this.ledger = ledger;
    this.snapshots = snapshots;
    this.store = snapshots.store();
    this.runner = runner;
    this.terms = terms;
    this.scratch = new Scratch(snapshots, runner);
    this.waypoints = new Waypoints(ledger, snapshots, root);
    this.base =
        terms.sealed().isPresent()
            ? terms.sealed().get().tree()
            : terms.base().isPresent()
                ? snapshots.adopt(terms.base().get())
                : snapshots.captureBase();
    this.stage =
        terms.submission().isPresent()
            ? Stage.Apart.patched(
                snapshots, base, terms.submission().get().patch().within(programs, root))
            : ledger.records().start().kind().isATeams()
                ? new Stage.Apart(snapshots, base)
                : new Stage.Workspace(root, snapshots);
    this.gates =
        terms.sealed().isPresent()
            ? terms.sealed().get().gates()
            : terms.base().isPresent()
                ? gatesOfBase(programs)
                : terms.gates().isEmpty()
                    ? Ecosystems.detect(root, snapshots.inventory().atBase().files(), programs)
                    : terms.gates();
    this.checks = Ratchet.checks(terms);
    this.baselines = new Baselines(ledger, scratch, snapshots, programs, root, base);
    // A resumed run keeps its seal, or the failures that it recorded before would no longer count.
    if (ledger.records().last(BaseSealed.class).isEmpty()) {
      boolean startsAtBase =
          terms.submission().isPresent() || (terms.sealed().isEmpty() && terms.base().isEmpty());
      ledger.append(
          Provenance.HARNESS,
          new BaseSealed(
              base,
              startsAtBase ? base : snapshots.capture(),
              gates,
              checks.stream().map(Check::name).toList()));
    }

    grant(Waivable.CHANGED_TESTS, terms.respec());
    grant(Waivable.FLAGGED_SOURCE, terms.flagged());
    this.knownFailures = new KnownFailures(ledger, store.folder());
  }

  /**
   * The workspace's own settings may be part of the change, so they count only if the base has no
   * gate.
   */
  private List<Gate> gatesOfBase(Programs programs) throws IOException {
    Path folder = scratch.holding(base).root();
    List<Gate> found = Gates.configured(Table.read(folder.resolve(Settings.FILE)).table("gates"));
    found = found.isEmpty() ? Ecosystems.detect(folder, store.tree(base).paths(), programs) : found;
    return found.isEmpty() ? terms.gates() : found;
  }

  private void grant(Waivable kind, List<String> globs) {
    if (!globs.isEmpty()) {
      ledger.append(Provenance.PERSON, new WaiverGranted(kind, globs));
    }
  }

  void release() throws IOException {
    snapshots.releaseCheckouts();
  }

  void stage(String tree) {
    stage = new Stage.Apart(snapshots, tree);
  }

  Waypoints waypoints() {
    return waypoints;
  }

  /** Records what the run itself changed, up to the tree that was last captured. */
  void trace() throws IOException {
    if (captured != null) {
      waypoints.trace(captured.tree());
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

  /**
   * Runs the test gates on the base. Another gate runs there only once it has failed on a change.
   */
  void takeBaseline() {
    suites().forEach(baselines::of);
  }

  private List<Gate> suites() {
    return gates.stream().filter(gate -> gate.tests() && gate.blocking()).toList();
  }

  /** Accepts, for this project, what failed on both the base and the tree that was last judged. */
  void acceptOldFailures() throws IOException {
    knownFailures.accept(oldFailures);
  }

  /** Records the workspace as it is, unless that is on record already. */
  void capture(int attempt) throws IOException {
    String tree = stage.capture();
    if (captured == null || !captured.tree().equals(tree)) {
      record(attempt, tree);
    }
  }

  private ChangeCaptured record(int attempt, String tree) throws IOException {
    String patch = snapshots.patch(base, tree, text -> !ledger.scrubber().scrub(text).equals(text));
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
    oldFailures.clear();
    ChangeCaptured change = record(attempt, stage.capture());
    if (!change.tree().equals(base)) {
      // A gate that rewrites a file, as a formatter does, has checked a tree that is gone.
      if (!judge(change)) {
        change = record(attempt, stage.capture());
        if (!change.tree().equals(base)) {
          judge(change);
        }
      }
      if (isStale(change.tree())) {
        // It changed again, so no result speaks of it, and the verdict has to say so.
        capture(attempt);
      }
    } else if (evenIfUnchanged) {
      for (Map.Entry<Gate, Run> run : runFinal(base, Map.of(), () -> {}).entrySet()) {
        baselines.remember(run.getKey(), run.getValue(), null);
        oldFailures.addAll(run.getValue().failures());
      }
    }
    if (terms.acceptKnownFailures()) {
      acceptOldFailures();
    }
  }

  /** Runs the test gates on the workspace as it is. No verdict reads the results. */
  List<GateFinished> tryTests() throws IOException {
    String tree = stage.capture();
    if (tried.stream().noneMatch(run -> run.tree().equals(tree))) {
      tried.clear();
      for (Gate gate : suites()) {
        tried.add(
            runner
                .run(new Order(gate, Purpose.TESTS_FIRST, tree, Focus.ALL), stage.place())
                .result());
      }
    }
    return List.copyOf(tried);
  }

  /** Whether the workspace is no longer the tree that was last judged. */
  boolean hasMoved() throws IOException {
    return captured == null || isStale(captured.tree());
  }

  /** Files that a gate merely leaves behind do not make its result stale. */
  private boolean isStale(String tree) throws IOException {
    String now = stage.capture();
    return !now.equals(tree) && !store.differences(tree, now, "a").isEmpty();
  }

  private Map<Gate, Run> runFinal(String tree, Map<String, Set<Integer>> lines, Lanes.Job meanwhile)
      throws IOException {
    return Lanes.run(
        gates,
        gate -> runner.run(new Order(gate, Purpose.FINAL, tree, Focus.ALL, lines), stage.place()),
        meanwhile);
  }

  /** Returns false, with the ratchet not run, if the gates changed the tree. */
  private boolean judge(ChangeCaptured captured) throws IOException {
    Map<Gate, Run> onBase = new LinkedHashMap<>();
    suites().forEach(gate -> baselines.of(gate).ifPresent(run -> onBase.put(gate, run)));
    scratch.fallBehind();
    Diff diff = Diff.parse(captured.patch());
    Roles roles = Roles.of(gates, store.tree(base));
    Map<String, Set<Integer>> lines = ChangedLines.addedToSource(diff, roles);
    // What the gates themselves write from here on is not the model's doing.
    Instant now = Instant.now();
    FutureTask<IgnoredEdits> ignored = new FutureTask<>(() -> stage.ignoredEdits(now));
    FutureTask<Subject> parsed = new FutureTask<>(() -> subject(captured.tree(), diff, roles));
    Map<Gate, Run> onFinal =
        runFinal(
            captured.tree(),
            lines,
            () -> {
              ignored.run();
              parsed.run();
              Ratchet.anticipate(checks, GateEngine.await(parsed), onBase);
            });
    ignored.run();
    parsed.run();
    Subject subject = GateEngine.await(parsed);
    if (!gates.isEmpty() && isStale(captured.tree())) {
      return false;
    }
    List<Trial.Suite> results = new ArrayList<>();
    for (Gate gate : gates.stream().filter(Gate::blocking).toList()) {
      Run run = requireNonNull(onFinal.get(gate));
      Optional<Run> before = gate.tests() || run.broke() ? baselines.of(gate) : Optional.empty();
      run =
          before.isPresent() && passesAgain(gate, before.get(), run)
              ? runner.run(
                  new Order(gate, Purpose.FINAL, captured.tree(), Focus.ALL, lines), stage.place())
              : run;
      results.add(new Trial.Suite(gate, before, run));
      run.failures().stream()
          .filter(before.map(Run::failures).orElse(Set.of())::contains)
          .forEach(oldFailures::add);
    }
    Trial trial = new Trial(subject, results, baselines::of, GateEngine.await(ignored));
    Ratchet.run(checks, trial, ledger);
    if (trial.ignored().patched().isEmpty()) {
      for (Trial.Suite suite : trial.suites()) {
        baselines.remember(
            suite.gate(),
            suite.onFinal(),
            trial.isBonded(suite.gate())
                ? ledger.name()
                : subject.standingBond(suite.gate()).orElse(null));
      }
    }
    return true;
  }

  /**
   * Whether tests that newly fail pass by themselves. Only a whole run can then call them flaky.
   */
  private boolean passesAgain(Gate gate, Run before, Run run) throws IOException {
    List<String> fresh =
        run.failing().stream().filter(test -> !before.failing().contains(test)).toList();
    try {
      return !fresh.isEmpty()
          && scratch
              .run(gate, Purpose.CONTROL, run.result().tree(), Focus.on(fresh, run))
              .passing()
              .containsAll(fresh);
    } catch (SkippedException _) {
      return false;
    }
  }

  private Subject subject(String tree, Diff diff, Roles roles) throws IOException {
    return new Subject(
        Change.between(store.tree(base), store.tree(tree), diff, roles, terms.task()),
        store.tree(base),
        store,
        scratch,
        terms,
        ledger.scrubber(),
        declaredFiles(),
        baselines.bonds());
  }

  private List<String> declaredFiles() {
    return ledger.records().every(FilesDeclared.class).stream()
        .flatMap(declared -> declared.paths().stream())
        .toList();
  }
}
