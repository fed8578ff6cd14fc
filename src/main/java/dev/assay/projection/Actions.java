package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What happened, in order. A call or a gate run is one row, which its result replaces. */
final class Actions {
  private final List<Row> rows = new ArrayList<>();
  private final Map<String, Integer> running = new HashMap<>();

  void accept(Entry entry) {
    Event event = entry.event();
    if (Narration.isRoutine(event)) {
      return;
    } else if (event instanceof ToolCalled call) {
      running.put("call " + call.call(), rows.size());
    } else if (event instanceof GateStarted gate) {
      running.put(gate.purpose() + gate.gate() + gate.tree(), rows.size());
    }
    Integer begun = running.remove(ends(event));
    Row row = Narration.of(entry);
    if (begun != null) {
      rows.set(
          begun,
          new Row(
              List.of(rows.get(begun).records().getFirst(), entry.seq()),
              row.label(),
              row.text(),
              row.tone()));
    } else {
      rows.add(row);
    }
  }

  private static String ends(Event event) {
    if (event instanceof ToolFinished done) {
      return "call " + done.call();
    } else if (event instanceof ToolDenied denied) {
      return "call " + denied.call();
    }
    return event instanceof GateFinished gate ? gate.purpose() + gate.gate() + gate.tree() : "";
  }

  List<Row> rows() {
    return Collections.unmodifiableList(rows);
  }
}
