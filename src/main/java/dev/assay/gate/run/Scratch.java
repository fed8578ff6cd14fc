package dev.assay.gate.run;

import dev.assay.ledger.Gate;
import dev.assay.ledger.Purpose;
import dev.assay.verify.GateStatus;
import dev.assay.workspace.Checkout;
import dev.assay.workspace.Snapshots;
import dev.assay.workspace.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs gates on trees other than the workspace's, each order at most once, and one at a time. */
public final class Scratch {
  private static final Duration MARGIN = Duration.ofSeconds(10);
  private static final Duration FIRST_BUILD = Duration.ofMinutes(10);

  private final Snapshots snapshots;
  private final GateRunner runner;
  private final Map<Order, Run> runs = new HashMap<>();
  private final Set<Gate> built = new HashSet<>();
  private @Nullable Checkout checkout;
  private boolean behind;

  public Scratch(Snapshots snapshots, GateRunner runner) {
    this.snapshots = snapshots;
    this.runner = runner;
  }

  /** Says that the workspace may have gained dependencies, which later trees will need. */
  public synchronized void fallBehind() {
    behind = true;
  }

  /** Says how long a gate took in an earlier task, for the limits of runs made before it ends. */
  public void expect(Gate gate, long millis) {
    runner.noteTime(gate, millis);
  }

  /** Whether a run for these tests would be spared the others. */
  public static boolean narrows(Gate gate, Focus focus) {
    return Report.of(gate).canNarrow(focus);
  }

  /** Those of the tests that the runner can be asked for by themselves, in order. */
  public static List<String> selectable(Gate gate, Collection<String> tests) {
    return tests.stream().filter(Report.of(gate).selectable()).sorted().toList();
  }

  /** Whether a run would say which lines of any of these files it ran. */
  public static boolean measures(Gate gate, List<String> paths) {
    return Report.of(gate).measures(paths);
  }

  /** Runs at least the tests in focus. Throws {@link SkippedException} if the person ends it. */
  public Run run(Gate gate, Purpose purpose, String tree, Focus focus) throws IOException {
    return run(new Order(gate, purpose, tree, focus));
  }

  public synchronized Run run(Order order) throws IOException {
    Report report = Report.of(order.gate());
    if (!report.canNarrow(order.focus())) {
      return once(order.widened(), report);
    }
    Run run = once(order, report);
    // Narrowing is a guess at how the project's command works, so a miss is run again in full.
    boolean missed =
        run.ran().noneMatch(order.focus()::includes)
            && run.result().status() != GateStatus.TIMED_OUT
            && (report.narrowsByFile() || run.result().status() != GateStatus.FAILED);
    return missed ? once(order.widened(), report) : run;
  }

  private Run once(Order order, Report report) throws IOException {
    Run run = runs.get(order);
    if (run == null) {
      Place place = holding(order.tree());
      Tree tree = snapshots.store().tree(order.tree());
      for (String file : report.narrowsByFile() ? order.focus().otherFiles() : Set.<String>of()) {
        // The name came from a report, so it is only trusted as a file of the tree.
        if (tree.paths().contains(order.gate().pathOf(file))) {
          Files.deleteIfExists(place.root().resolve(order.gate().pathOf(file)));
        }
      }
      run = runner.run(order, place, limit(order));
      if (run.isMeasured()) {
        built.add(order.gate());
      }
      runs.put(order, run);
    }
    if (run.wasSkipped() && order.purpose() != Purpose.BASE) {
      throw new SkippedException();
    }
    return run;
  }

  /**
   * Code that was broken on purpose often hangs, so it gets only a few times what sound code took.
   */
  private Duration limit(Order order) {
    Duration allowed = Duration.ofSeconds(order.gate().timeoutSec());
    if (order.purpose() == Purpose.BASE || order.purpose() == Purpose.CONTROL) {
      return allowed;
    }
    Duration ample =
        runner
            .slowest(order.gate())
            .multipliedBy(3)
            .plus(
                built.contains(order.gate())
                        || Report.of(order.gate()).table().flag("interpreted", false)
                    ? MARGIN
                    : FIRST_BUILD);
    return Collections.min(List.of(allowed, ample));
  }

  /** The checkout's folder, with the files of this tree in it until the next call. */
  public synchronized Place holding(String tree) throws IOException {
    if (checkout == null) {
      checkout = snapshots.checkout();
    }
    if (behind) {
      checkout.catchUp();
      behind = false;
    }
    checkout.become(tree);
    return Place.of(checkout);
  }
}
