package dev.assay.gate.check;

import dev.assay.ledger.Finding;
import java.io.IOException;
import java.util.List;

/** One step of the ratchet. Called on the gate thread, in the order of {@link Ratchet#checks}. */
public interface Check {
  /** The name under which it is sealed and recorded. */
  String name();

  /** What it has to say of the change; nothing if it does not apply. */
  List<Finding> examine(Trial trial) throws IOException;
}
