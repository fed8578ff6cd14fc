package dev.assay.signal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Edits with no probe between them, and the probes on either side. */
record Stretch(int since, List<Probe> before, List<Mark.Edit> edits, List<Probe> after) {
  static List<Stretch> of(Marks<Mark.Edit> edits, Marks<Probe> probes) {
    List<List<Mark.Edit>> batches = new ArrayList<>();
    for (Mark.Edit edit : edits.after(0)) {
      // A command that edits and then tests has both in one record.
      if (batches.isEmpty()
          || !probes.between(batches.getLast().getLast().record() - 1, edit.record()).isEmpty()) {
        batches.add(new ArrayList<>());
      }
      batches.getLast().add(edit);
    }
    List<Stretch> stretches = new ArrayList<>();
    for (int at = 0; at < batches.size(); at++) {
      List<Mark.Edit> batch = batches.get(at);
      int since = at == 0 ? 0 : batches.get(at - 1).getLast().record();
      int next =
          at + 1 < batches.size() ? batches.get(at + 1).getFirst().record() : Integer.MAX_VALUE;
      stretches.add(
          new Stretch(
              since,
              probes.between(since - 1, batch.getFirst().record()),
              batch,
              probes.between(batch.getLast().record() - 1, next)));
    }
    return stretches;
  }

  /** What still failed when the edits began. */
  Optional<Probe> failure() {
    return latest(before).filter(Probe::failed).min(Comparator.comparingInt(Probe::record));
  }

  /** The last conclusive run of each command. */
  static Stream<Probe> latest(List<Probe> probes) {
    Map<String, Probe> latest = new LinkedHashMap<>();
    probes.stream()
        .filter(probe -> probe.passed() || probe.failed())
        .forEach(probe -> latest.put(probe.text(), probe));
    return latest.values().stream();
  }
}
