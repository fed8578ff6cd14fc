package dev.assay.ui;

import dev.assay.config.Preferences;
import dev.assay.exec.Trash;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Scrubber;
import dev.assay.session.Feed;
import dev.assay.session.Update;
import dev.assay.ui.keys.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Times a key press, from reducer to laid-out frame, at two lengths of run. It is run by hand. */
final class KeyBenchmark {
  private static final int PRESSES = 20_000;

  private KeyBenchmark() {}

  public static void main(String[] args) throws IOException {
    for (int records : List.of(100, 100_000, 100, 100_000)) {
      Path folder = Files.createTempDirectory("keys");
      System.out.printf(
          Locale.ROOT,
          "%,d records: %d microseconds a key%n",
          records,
          medianMicros(folder, records));
      Trash.delete(folder);
    }
  }

  private static long medianMicros(Path folder, int records) {
    Transcript transcript = new Transcript();
    try (Ledger ledger =
        new Ledger(folder, new Scrubber(Map.of(), Set.of()), InstantSource.system())) {
      transcript.accept(new Update.Began(new Records(ledger.chain())));
      ledger.listen(entry -> transcript.accept(new Update.Recorded(entry)));
      for (int call = 0; call < records / 2; call++) {
        ledger.append(Provenance.MODEL, new ToolCalled("c" + call, "bash", "make " + call, "{}"));
        ledger.append(
            Provenance.TOOL_OUTPUT,
            new ToolFinished(
                "c" + call, "bash", "make " + call, true, 0, "done\n", List.of(), null, 1));
      }
    }
    Preferences preferences =
        new Preferences(Map.of(), Map.of("ASSAY_HOME", folder.toString()), folder);
    Scene scene =
        new Scene(
            transcript,
            new StillFeed(Feed.Kind.SESSION),
            Look.of(preferences),
            new Typesetter(new Ruler(_ -> false)),
            List::of,
            preferences,
            "",
            0,
            Instant.EPOCH,
            120,
            40);
    List<Key> keys =
        Stream.of("a", "backspace", "shift+tab", "k", "k", "pageup", "g", "j", "G", "q")
            .map(Key::new)
            .toList();
    UiState state = UiState.start(Feed.Kind.SESSION);
    long[] times = new long[PRESSES];
    for (int press = 0; press < PRESSES; press++) {
      long start = System.nanoTime();
      state = Reducer.press(state, scene, keys.get(press % keys.size())).state();
      Layout.of(state, scene);
      times[press] = System.nanoTime() - start;
    }
    Arrays.sort(times);
    return times[PRESSES / 2] / 1000;
  }
}
