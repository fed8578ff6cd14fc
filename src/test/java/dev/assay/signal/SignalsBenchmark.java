package dev.assay.signal;

import dev.assay.exec.Trash;
import dev.assay.ledger.Event;
import dev.assay.ledger.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Times the signals on long runs, reading the ledger included. The first figure is a cold JVM's.
 */
public final class SignalsBenchmark {
  private SignalsBenchmark() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("signals");
    String output =
        "tests/test_sum.py::test_case PASSED in 0.01s, and a line of ordinary length\n".repeat(50);
    try {
      for (int rounds : new int[] {100, 1000, 10_000}) {
        List<Event> events = new ArrayList<>(Doings.of("swe-bench", "Mend sum.py").events());
        for (int at = 0; at < rounds; at++) {
          String file = "src/part" + at % 300 + ".py";
          events.addAll(
              new Doings("", List.of())
                  .read(file)
                  .say("Prediction: it passes")
                  .edit(file)
                  .bash(
                      "cd src && python -m pytest -q -k case" + at + " 2>&1 | tail -50",
                      at % 2,
                      output + at)
                  .bash("grep -rn name" + at + " . | head", 0, output)
                  .events());
        }
        Records run = new Doings("Mend sum.py", events).records(folder);
        long began = System.nanoTime();
        int score = new Assessment(run).score();
        System.out.printf(
            "%d records, score %d: %.3f ms a record%n",
            run.size(), score, (System.nanoTime() - began) / 1e6 / run.size());
      }
    } finally {
      Trash.delete(folder);
    }
  }
}
