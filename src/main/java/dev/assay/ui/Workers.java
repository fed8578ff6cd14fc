package dev.assay.ui;

import static java.util.Objects.requireNonNull;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Records;
import dev.assay.projection.Row;
import dev.assay.projection.Teamwork;
import dev.assay.projection.Tone;
import dev.assay.session.Conclusion;
import dev.assay.session.Update;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The workers of a run, each followed through a ledger of its own. Owned by the UI thread. */
final class Workers {
  private final Transcript parent;
  private final Map<String, Entry> started = new LinkedHashMap<>();
  private final Map<String, WorkerEnded> ended = new HashMap<>();
  private final Map<String, Transcript> followed = new HashMap<>();

  Workers(Transcript parent) {
    this.parent = parent;
  }

  void accept(Entry entry) {
    if (entry.event() instanceof WorkerStarted worker) {
      started.put(worker.run(), entry);
    } else if (entry.event() instanceof WorkerEnded worker) {
      ended.put(worker.run(), worker);
    }
  }

  /** Their runs, in the order that they began. */
  List<String> runs() {
    return List.copyOf(started.keySet());
  }

  String nameOf(String run) {
    return ((WorkerStarted) requireNonNull(started.get(run)).event()).name();
  }

  /** One row each, with its state, cost and gates. Those at work come first. */
  List<Row> rows() {
    return runs().stream()
        .sorted(Comparator.comparing(ended::containsKey))
        .map(run -> {
          WorkerEnded end = ended.get(run);
          String standing =
              end != null
                  ? Teamwork.standing(end)
                  : follow(run).map(worker -> Teamwork.standing(worker.view())).orElse("starting");
          return new Row(
              requireNonNull(started.get(run)).seq(),
              "worker",
              nameOf(run) + ": " + standing,
              end == null ? Tone.PLAIN : Tone.MUTED);
        })
        .toList();
  }

  /** The worker's own transcript, up to its latest record; nothing if it has none. */
  Optional<Transcript> follow(String run) {
    if (!followed.containsKey(run) && started.containsKey(run)) {
      parent
          .records()
          .flatMap(records -> records.worker(run))
          .ifPresent(records -> {
            Transcript transcript = new Transcript(parent);
            transcript.accept(new Update.Began(records));
            followed.put(run, transcript);
          });
    }
    Optional<Transcript> worker = Optional.ofNullable(followed.get(run));
    worker.ifPresent(Workers::catchUp);
    return worker;
  }

  private static void catchUp(Transcript worker) {
    Records records = worker.records().orElseThrow();
    for (int seq = worker.view().records() + 1; seq <= records.size(); seq++) {
      Entry entry = records.get(seq);
      worker.accept(new Update.Recorded(entry));
      if (entry.event() instanceof RunEnded end) {
        records
            .last(VerdictReached.class)
            .ifPresent(verdict ->
                worker.accept(
                    new Update.Finished(
                        new Conclusion(records.start(), end, verdict, Optional.empty()))));
      }
    }
  }
}
