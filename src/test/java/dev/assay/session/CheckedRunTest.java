package dev.assay.session;

import static dev.assay.testing.Turn.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.projection.RunView;
import dev.assay.testing.DeskTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CheckedRunTest extends DeskTest {
  private static List<Update> all(Feed feed) throws InterruptedException {
    List<Update> updates = new ArrayList<>(List.of(feed.take()));
    while (!(updates.getLast() instanceof Update.Closed)) {
      updates.add(feed.take());
    }
    return updates;
  }

  @Test
  void nothingIsShownWhileTheCheckGoesOnOrAfterItFails() throws IOException, InterruptedException {
    Path bundle = desk.task(done()).bundle();
    CompletableFuture<Boolean> accepted = new CompletableFuture<>();
    CheckedRun checked = new CheckedRun(bundle, _ -> accepted.join());
    checked.result();
    assertThat(checked.checking()).contains(new RunView.Count(100, 100));
    assertThat(checked.poll()).isEmpty();
    accepted.complete(true);
    assertThat(all(checked)).hasAtLeastOneElementOfType(Update.Finished.class);

    Files.writeString(bundle.resolve("change.patch"), "other");
    assertThat(all(new CheckedRun(bundle, _ -> true))).hasSize(1);
  }
}
