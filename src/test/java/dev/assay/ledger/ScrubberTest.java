package dev.assay.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.StringNode;

class ScrubberTest {
  private static final String RANDOM = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
  private final Scrubber scrubber =
      new Scrubber(
          Map.of("DEPLOY_TOKEN", "plain-but-secret", "SSH_KEY", "/home/me/key.pub"), Set.of());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sk-%s",
        "ghp_%s",
        "glpat-%s",
        "xoxb-%s",
        "npm_%s",
        "Authorization: Bearer %s",
        "postgres://me:%s@db",
        "API_KEY=\"%s\"",
        "-----BEGIN RSA PRIVATE KEY-----\n%sAAAA\n-----END RSA PRIVATE KEY-----"
      })
  void hidesCredentialsAndLeavesJsonAsJson(String shape) {
    String text = "before\n" + shape.formatted(RANDOM) + "\nafter";
    assertThat(scrubber.scrub(text))
        .doesNotContain(RANDOM)
        .startsWith("before\n")
        .endsWith("\nafter");
    assertThat(
            Jsons.parse(scrubber.scrub(StringNode.valueOf(text).toString()))
                .orElseThrow()
                .asString())
        .doesNotContain(RANDOM);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-", "--", "+", "keys.txt-12-", "\033[31m", "\033[01;31m\033[K", "?next=a%3D"})
  void hidesACredentialWhateverAToolPutsBeforeIt(String lead) {
    String upper = "A1B2C3D4E5F6G7H8";
    String jwt = "eyJ%1$s.eyJ%1$s.%1$s".formatted(RANDOM);
    for (String secret : List.of("sk-" + RANDOM, "ghp_" + RANDOM, "AKIA" + upper, jwt)) {
      String text = "before\n" + lead + secret + "\n";
      assertThat(List.of(text, StringNode.valueOf(text).toString()))
          .allSatisfy(said -> assertThat(scrubber.scrub(said)).doesNotContain(RANDOM, upper));
    }
  }

  @Property(tries = 200, seed = "13")
  void hidesACredentialWhereverGrepColoursIt(
      @ForAll @IntRange(max = 16) int from, @ForAll @IntRange(max = 16) int to) {
    for (String secret : List.of("plain-but-secret", "ghp_" + RANDOM, "API_KEY=" + RANDOM)) {
      String text =
          new StringBuilder(secret)
              .insert(Math.max(from, to), "\033[m\033[K")
              .insert(Math.min(from, to), "\033[01;31m\033[K")
              .toString();
      assertThat(scrubber.scrub(text)).isEqualTo(scrubber.scrub(secret));
      assertThat(scrubber.scrub(StringNode.valueOf(text).toString()))
          .isEqualTo('"' + scrubber.scrub(secret) + '"');
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "task-runner-configuration-file-2",
        "TOKEN=os.environ.get(\"TOKEN\")",
        "https://user:password@example.com",
        "/home/me/key.pub",
        "\033[32m3 passed\033[0m",
        "void aKeyIsReadWithoutItsTrailingNewlineOrItsHeader() { cut(\"-----END PRIVATE"
            + " KEY-----\");",
        "Bearer tokens are sent in a header",
        "-----BEGIN PRIVATE KEY----- starts a key"
      })
  void leavesOrdinaryTextAlone(String text) {
    assertThat(scrubber.scrub(text)).isEqualTo(text);
  }

  @Property(tries = 200, seed = "12")
  void aKnownValueNeverSurvivesAndScrubbingTwiceChangesNothing(
      @ForAll String before, @ForAll String after) {
    String scrubbed = scrubber.scrub(before + "plain-but-secret" + after);
    assertThat(scrubbed).doesNotContain("plain-but-secret").contains("[scrubbed:DEPLOY_TOKEN]");
    assertThat(scrubber.scrub(scrubbed)).isEqualTo(scrubbed);
  }

  @Test
  void aLongRunOfAssignmentsIsOneSecretWhateverFollowsIt() {
    // Were each to look to the end for a call's bracket, the time would grow with the square.
    assertThat(scrubber.scrub("TOKEN=1".repeat(100_000) + "("))
        .isEqualTo("TOKEN=[scrubbed:assigned-secret](");
  }
}
