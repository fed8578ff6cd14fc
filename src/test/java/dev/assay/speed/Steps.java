package dev.assay.speed;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;

/** What a step costs as a run grows. Each is a command that prints 2 KB. */
final class Steps {
  private Steps() {}

  static void run(Rig rig) throws IOException, InterruptedException {
    Files.writeString(
        rig.workspace.resolve("notes.txt"),
        "a line that holds some ordinary words to read\n".repeat(44));
    rig.commit();
    for (int steps : List.of(5, 50, 500, 5000)) {
      try (TimedModel model =
          TimedModel.saying(step ->
              step < steps ? bash("head -n " + (50 + step) + " notes.txt") : say("Read."))) {
        Rig.Timing whole = rig.time(model.command("Read the notes"));
        List<Double> waits = model.waits();
        assertThat(waits).hasSize(steps + 1);
        System.out.printf(
            Locale.ROOT,
            "%d steps: start %.0f ms, step %.1f ms (in the last fifth %.1f), end %.0f ms; in all"
                + " %s%n",
            steps,
            waits.getFirst(),
            Rig.median(waits.subList(1, waits.size())),
            Rig.median(waits.subList(steps * 4 / 5, waits.size())),
            model.sinceLastReply(),
            whole);
      }
    }
  }
}
