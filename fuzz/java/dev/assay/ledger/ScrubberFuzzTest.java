package dev.assay.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Harness;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.node.StringNode;

/** The input is the text around a secret, which goes in at the first {@code §}. */
class ScrubberFuzzTest extends Harness {
  private static final String KNOWN = "made.up/value";
  private static final Scrubber SCRUBBER = new Scrubber(Map.of("MY_TOKEN", KNOWN), Set.of());
  private static final Map<String, String> SECRETS =
      Map.of("", KNOWN, "ghp_", "a1".repeat(18), "AKIA", "B2".repeat(8), "sk-", "c3".repeat(12));

  @Override
  protected void check(byte[] input) {
    String text = text(input);
    String[] around = (text + "§").split("§", 2);
    SECRETS.forEach((prefix, secret) -> {
      // A known value is found anywhere, and a shape as a word of its own.
      String gap = prefix.isEmpty() ? "" : "\n";
      String said = around[0] + gap + prefix + secret + gap + around[1];
      if (!text.contains(secret)) {
        assertThat(SCRUBBER.scrub(said)).doesNotContain(secret);
        assertThat(SCRUBBER.scrub(StringNode.valueOf(said).toString()))
            .as("within JSON")
            .doesNotContain(secret);
      }
    });
    String scrubbed = SCRUBBER.scrub(text);
    assertThat(scrubbed.equals(text) || !Scrubber.markersIn(scrubbed).isEmpty())
        .as("a change leaves a marker")
        .isTrue();
    assertThat(Jsons.parse(SCRUBBER.scrub(StringNode.valueOf(text).toString())))
        .as("scrubbed JSON of %s", text)
        .isPresent();
  }
}
