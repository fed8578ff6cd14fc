package dev.assay.gate;

import dev.assay.ledger.Event.Purpose;
import dev.assay.ledger.Gate;
import dev.assay.workspace.Checkout;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs gates on trees other than the workspace's, each at most once. Owned by the gate thread. */
final class Scratch {
  private record Key(Gate gate, String tree) {}

  private final Snapshots snapshots;
  private final GateRunner runner;
  private final Map<Key, Run> runs = new HashMap<>();
  private @Nullable Checkout checkout;
  private boolean behind;

  Scratch(Snapshots snapshots, GateRunner runner) {
    this.snapshots = snapshots;
    this.runner = runner;
  }

  /** Says that the workspace may have gained dependencies, which later trees will need. */
  void fallBehind() {
    behind = true;
  }

  Run run(Gate gate, Purpose purpose, String tree) throws IOException {
    Run run = runs.get(new Key(gate, tree));
    if (run == null) {
      if (checkout == null) {
        checkout = snapshots.checkout();
      }
      if (behind) {
        checkout.catchUp();
        behind = false;
      }
      checkout.become(tree);
      run = runner.run(gate, purpose, tree, checkout.root());
      runs.put(new Key(gate, tree), run);
    }
    return run;
  }
}
