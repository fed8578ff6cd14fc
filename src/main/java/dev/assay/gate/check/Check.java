package dev.assay.gate.check;

import dev.assay.gate.run.Run;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import java.io.IOException;
import java.util.List;
import java.util.SequencedMap;

/** One step of the ratchet. Called on the gate thread, in the order of {@link Ratchet#checks}. */
public interface Check {
  /** The name under which it is sealed and recorded. */
  String name();

  /**
   * Does now, beside the final gates, work that will be wanted if they pass. It is given the base's
   * run of each test gate that allows company.
   */
  default void anticipate(Subject subject, SequencedMap<Gate, Run> onBase) throws IOException {}

  /** What it has to say of the change; nothing if it does not apply. */
  List<Finding> examine(Trial trial) throws IOException;
}
