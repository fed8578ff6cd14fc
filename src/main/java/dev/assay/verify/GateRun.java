package dev.assay.verify;

import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The parts of a {@code gate.finished} record that the verdict depends on. */
record GateRun(
    int seq,
    String gate,
    String purpose,
    String tree,
    GateStatus status,
    String summary,
    Set<String> passed,
    Set<String> failed) {

  static GateRun of(Link link) {
    Fields data = link.data();
    return new GateRun(
        link.seq(),
        data.text("gate"),
        data.text("purpose"),
        data.text("tree"),
        Words.parse(GateStatus.class, data.text("status")),
        data.text("summary"),
        tests(data, "passed"),
        tests(data, "failed"));
  }

  boolean is(String wantedGate, String wantedPurpose, String wantedTree) {
    return gate.equals(wantedGate) && purpose.equals(wantedPurpose) && tree.equals(wantedTree);
  }

  /** What failed: its tests, or where none did, the gate as a whole. */
  Set<String> failures() {
    return status == GateStatus.FAILED && failed.isEmpty() ? Set.of("gate " + gate) : failed;
  }

  private static Set<String> tests(Fields data, String outcome) {
    return data.objects("tests").stream()
        .filter(test -> test.text("outcome").equals(outcome))
        .map(test -> test.text("id"))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
