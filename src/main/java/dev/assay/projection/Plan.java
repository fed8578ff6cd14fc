package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.FilesDeclared;
import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.PlanItem;
import dev.assay.ledger.Event.PlanWritten;
import dev.assay.ledger.PlanState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The model's latest plan and the files that it declared. All of it is narrative. */
public final class Plan {
  private List<PlanItem> items = List.of();
  private int writtenAt;
  private final Map<String, Integer> declaredAt = new LinkedHashMap<>();

  public void accept(Entry entry) {
    if (entry.event() instanceof PlanWritten plan) {
      items = plan.items();
      writtenAt = entry.seq();
    } else if (entry.event() instanceof HistoryCarried carried) {
      items = carried.plan();
      writtenAt = entry.seq();
    } else if (entry.event() instanceof FilesDeclared files) {
      files.paths().forEach(path -> declaredAt.putIfAbsent(path, entry.seq()));
    }
  }

  public List<String> openSteps() {
    return items.stream()
        .filter(item -> item.state() != PlanState.COMPLETED)
        .map(PlanItem::text)
        .toList();
  }

  /** The whole plan if a step of it is open, and else nothing. */
  List<PlanItem> unfinished() {
    return openSteps().isEmpty() ? List.of() : items;
  }

  List<String> doneSteps() {
    return items.stream()
        .filter(item -> item.state() == PlanState.COMPLETED)
        .map(PlanItem::text)
        .toList();
  }

  List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    items.forEach(item ->
        rows.add(new Row(writtenAt, Narration.mark(item.state()), item.text(), Tone.NARRATIVE)));
    declaredAt.forEach((path, seq) -> rows.add(new Row(seq, "file", path, Tone.NARRATIVE)));
    return rows;
  }
}
