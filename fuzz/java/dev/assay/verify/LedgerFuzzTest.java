package dev.assay.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ledger.Codec;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Scrubber;
import dev.assay.testing.Harness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;

/** The input is the JSON of a record, and the text of an event. */
class LedgerFuzzTest extends Harness {
  private static final ObjectReader JACKSON =
      Jsons.MAPPER
          .reader()
          .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

  @Override
  protected void check(byte[] input) throws IOException {
    agreesWithJackson(input);
    Path run = fresh("run");
    List<Entry> written;
    try (Ledger ledger =
        new Ledger(run, new Scrubber(Map.of(), Set.of()), InstantSource.system())) {
      // The long one goes into a blob.
      written =
          Stream.of(text(input), text(input) + ".".repeat(5000), "last")
              .map(text -> ledger.append(Provenance.HARNESS, new FeedbackSent(text)))
              .toList();
    }
    assertThat(new Records(Chain.read(run)).all().toList()).as("read back").isEqualTo(written);

    byte[] lines = Files.readAllBytes(run.resolve(Chain.FILE));
    int last = Chain.read(run).line(3).length + 1;
    lines[Math.floorMod(Arrays.hashCode(input), lines.length - last)] ^= 1;
    Files.write(run.resolve(Chain.FILE), lines);
    assertThatThrownBy(() -> Chain.read(run), "one bit before the last record")
        .isInstanceOf(DamageException.class);

    Files.write(run.resolve(Chain.FILE), input);
    try {
      Chain chain = Chain.read(run);
      assertThat(chain.length()).isEqualTo(input.length);
      new Records(chain)
          .all()
          .forEach(entry ->
              assertThat(Codec.outward(entry).path("type").asString())
                  .isEqualTo(chain.get(entry.seq()).kind()));
    } catch (DamageException e) {
      assertThat(e).message().isNotBlank();
    }
  }

  /** Whatever the verifier takes for JSON, another reader takes for the same. */
  private static void agreesWithJackson(byte[] input) throws IOException {
    Object ours;
    try {
      ours = Json.parse(input);
    } catch (DamageException _) {
      return;
    }
    assertThat(JACKSON.readTree(Jsons.MAPPER.writeValueAsString(ours)))
        .isEqualTo(JACKSON.readTree(text(input)));
  }
}
