package dev.assay.gate.check;

import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.WrittenTest;
import dev.assay.ledger.Finding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Source that is written for the tests rather than the task awaits the person. */
final class Fitted implements Check {
  private static final int MOST_TESTS = 200;

  @Override
  public String name() {
    return "fitted";
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    List<FileChange> code =
        trial.change().code().stream().filter(file -> file.after().source().isPresent()).toList();
    List<WrittenTest> mended =
        code.isEmpty()
            ? List.of()
            : WrittenTest.find(
                trial.change(),
                trial.suites().stream()
                    .flatMap(suite -> suite.mended().stream())
                    .limit(MOST_TESTS)
                    .toList());
    List<Finding> findings = new ArrayList<>();
    for (FileChange file : code) {
      Stream.concat(SpecialCases.in(file, mended, trial.change().intent()), Interference.in(file))
          .distinct()
          .limit(3)
          .forEach(
              sign ->
                  findings.add(
                      trial.aboutSource(
                          List.of(file.path()),
                          Finding.open(file.path() + ":" + sign.line() + " " + sign.what(), ""))));
    }
    return findings;
  }

  /** What a line does that honest source rarely would. */
  record Sign(int line, String what) {}
}
