package dev.assay.speed;

import static dev.assay.testing.Turn.say;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;

/** The full screen: idle, and while a reply streams. */
final class Screens {
  private static final int TOKENS_A_SECOND = 500;
  private static final int SECONDS = 18;
  private static final List<String> WORDS =
      List.of(
          "The ",
          "parser ",
          "reads ",
          "**each** ",
          "line",
          ", ",
          "and ",
          "`keeps` ",
          "its ",
          "place",
          ". ");

  private Screens() {}

  /** The median time to the first frame that has the text. */
  static double firstFrame(Rig rig, String text, String... words)
      throws IOException, InterruptedException {
    List<Double> times = new ArrayList<>();
    for (int run = 0; run < 7; run++) {
      try (Terminal terminal = new Terminal(rig, words)) {
        times.add(terminal.await(text));
      }
    }
    return Rig.median(times);
  }

  static void run(Rig rig) throws IOException, InterruptedException {
    try (TimedModel model = new TimedModel((_, out) -> stream(out))) {
      System.out.printf(
          Locale.ROOT, "first frame: %.0f ms%n", firstFrame(rig, "actions", model.command()));
      try (Terminal terminal = new Terminal(rig, model.command())) {
        terminal.await("actions");
        System.out.printf(Locale.ROOT, "key: %.1f ms%n", terminal.keyMillis());
        Thread.sleep(2000);
        terminal.drain();
        System.out.printf(
            Locale.ROOT,
            "idle: %.2f%% of a core, %d characters, %d MB%n",
            terminal.load(20),
            terminal.drain(),
            Rig.megabytes(terminal.program().pid(), "VmRSS"));
        terminal.type("Explain it");
        Thread.sleep(500);
        terminal.type("\r");
        terminal.await("parser");
        Thread.sleep(2000);
        System.out.printf(
            Locale.ROOT,
            "streaming: %.1f%% of a core, key %.1f ms%n",
            terminal.load(10),
            terminal.keyMillis());
      }
    }
  }

  private static void stream(OutputStream out) throws IOException {
    long began = System.nanoTime();
    for (int token = 0; token < TOKENS_A_SECOND * SECONDS; token++) {
      LockSupport.parkNanos(began + token * 1_000_000_000L / TOKENS_A_SECOND - System.nanoTime());
      String text = token % 90 == 89 ? token + ".\\n\\n" : WORDS.get(token % WORDS.size());
      out.write(
          ("data: {\"choices\":[{\"delta\":{\"content\":\"" + text + "\"}}]}\n\n").getBytes(UTF_8));
      out.flush();
    }
    out.write(say("").body().getBytes(UTF_8));
  }
}
