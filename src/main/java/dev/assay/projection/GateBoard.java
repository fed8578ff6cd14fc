package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Purpose;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each gate on the base and on the latest tree, and what the checks and the verdict made of it. */
public final class GateBoard {
  /** A gate with its rows for the base and the latest tree, where it has run there. */
  public record Standing(Gate gate, Optional<Row> onBase, Optional<Row> onFinal) {}

  private List<Gate> gates = List.of();
  private int sealedAt;
  private final Map<String, Row> onBase = new HashMap<>();
  private final Map<String, Row> onFinal = new HashMap<>();
  private final List<Row> findings = new ArrayList<>();

  void accept(Entry entry) {
    int seq = entry.seq();
    Event event = entry.event();
    if (event instanceof BaseSealed base) {
      gates = base.gates();
      sealedAt = seq;
    } else if (event instanceof ChangeCaptured) {
      // Results name the tree they checked, and say nothing of this one.
      onFinal.clear();
      findings.clear();
    } else if (event instanceof GateStarted run) {
      put(run.gate(), run.purpose(), seq, "running", Tone.MUTED);
    } else if (event instanceof GateFinished run) {
      put(run.gate(), run.purpose(), seq, Narration.result(run), Tone.of(run.status()));
    } else if (event instanceof CheckFinished check) {
      check
          .findings()
          .forEach(finding ->
              findings.add(
                  new Row(
                      seq,
                      Words.spoken(finding.outcome()),
                      finding.text(),
                      Tone.of(finding.outcome()))));
    }
  }

  private void put(String gate, Purpose purpose, int seq, String text, Tone tone) {
    if (purpose == Purpose.BASE) {
      onBase.put(gate, new Row(seq, "  base", text, Tone.MUTED));
    } else if (purpose == Purpose.FINAL) {
      onFinal.put(gate, new Row(seq, "  final", text, tone));
    }
  }

  public List<Standing> standings() {
    return gates.stream()
        .map(gate ->
            new Standing(
                gate,
                Optional.ofNullable(onBase.get(gate.name())),
                Optional.ofNullable(onFinal.get(gate.name()))))
        .toList();
  }

  List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (Standing standing : standings()) {
      Gate gate = standing.gate();
      rows.add(
          new Row(
              sealedAt,
              gate.name(),
              gate.command() + (gate.blocking() ? "" : " (advisory)"),
              Tone.PLAIN));
      standing.onBase().ifPresent(rows::add);
      standing.onFinal().ifPresent(rows::add);
    }
    if (gates.isEmpty() && sealedAt > 0) {
      rows.add(new Row(sealedAt, "none", "no gate was found; see assay init", Tone.WARNING));
    }
    rows.addAll(findings);
    return rows;
  }
}
