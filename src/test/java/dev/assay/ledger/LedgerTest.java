package dev.assay.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.exec.Trash;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.FilesDeclared;
import dev.assay.verify.Chain;
import dev.assay.verify.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LedgerTest {
  private static final Scrubber NO_SECRETS = new Scrubber(Map.of(), Set.of());

  private static Ledger ledger(Path folder) {
    return new Ledger(folder, NO_SECRETS, InstantSource.system());
  }

  @Property(tries = 60, seed = "11")
  void whatIsReadBackEqualsWhatListenersHeard(
      @ForAll @Size(max = 6) List<@StringLength(max = 6000) String> texts) throws IOException {
    Path folder = Files.createTempDirectory("ledger");
    List<Entry> heard = new ArrayList<>();
    try (Ledger ledger = ledger(folder)) {
      ledger.listen(heard::add);
      texts.forEach(text -> ledger.append(Provenance.MODEL, new FilesDeclared(List.of(text))));
      texts.forEach(text -> ledger.append(Provenance.HARNESS, new FeedbackSent(text)));
      assertThat(new Records(Chain.read(folder)).all()).containsExactlyElementsOf(heard);
    } finally {
      Trash.delete(folder);
    }
  }

  @Test
  void appendsFromManyThreadsFormOneChain(@TempDir Path folder) throws IOException {
    try (Ledger ledger = ledger(folder);
        ExecutorService threads = Executors.newFixedThreadPool(4)) {
      IntStream.range(0, 400)
          .forEach(n ->
              threads.execute(() -> ledger.append(Provenance.HARNESS, new FeedbackSent("" + n))));
    }
    assertThat(new Records(Chain.read(folder)).all().map(Entry::event).distinct()).hasSize(400);
  }

  @Test
  void aLargeFieldIsABlobNamedByItsDigest(@TempDir Path folder) throws IOException {
    String text = "line\n".repeat(2000);
    try (Ledger ledger = ledger(folder)) {
      ledger.append(Provenance.HARNESS, new FeedbackSent(text));
    }
    assertThat(folder.resolve("blobs").resolve(Sha256.of(text))).hasContent(text);
    assertThat(Files.size(folder.resolve(Chain.FILE))).isLessThan(500);
  }

  @Test
  void afterAFailedWriteNothingMoreIsRecorded(@TempDir Path folder) throws IOException {
    try (Ledger ledger = ledger(folder)) {
      Files.delete(folder.resolve("blobs"));
      assertThatThrownBy(
              () -> ledger.append(Provenance.HARNESS, new FeedbackSent("x".repeat(9000))))
          .isInstanceOf(LedgerException.class);
      assertThatThrownBy(() -> ledger.append(Provenance.HARNESS, new FeedbackSent("small")))
          .isInstanceOf(LedgerException.class);
    }
    assertThat(folder.resolve(Chain.FILE)).isEmptyFile();
  }

  @Test
  void aNewerFormatIsRefusedByName(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve(Chain.FILE), "{\"v\":2}\n");
    assertThatThrownBy(() -> Chain.read(folder)).hasMessageContaining("it is in format 2");
  }

  @Test
  void aRecordThatIsTooLongOrTooDeepIsDamage(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve(Chain.FILE), " ".repeat(2 << 20));
    assertThatThrownBy(() -> Chain.read(folder)).hasMessage("record 1 is longer than 1 MiB");
    Files.writeString(folder.resolve(Chain.FILE), "[".repeat(100_000) + "\n");
    assertThatThrownBy(() -> Chain.read(folder)).hasMessageContaining("no more than 64 levels");
  }
}
