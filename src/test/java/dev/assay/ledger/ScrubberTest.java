package dev.assay.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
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

  @ParameterizedTest
  @ValueSource(
      strings = {"-", "./deploy/key.txt-12-", "    12\t", "> # ", "\033[35ma (1).txt\033[m:"})
  void hidesAPrivateKeyWhateverAToolPutsBeforeItsLines(String lead) {
    String text =
        "-----BEGIN PRIVATE KEY-----\n%1$sAAAA\n%1$s\n-----END PRIVATE KEY-----\nafter"
            .formatted(RANDOM)
            .replaceAll("(?m)^", lead);
    assertThat(List.of(text, StringNode.valueOf(text).toString()))
        .allSatisfy(
            said -> assertThat(scrubber.scrub(said)).doesNotContain(RANDOM).contains("after"));
  }

  @Test
  void hidesAPrivateKeyOfWhichGrepShowsOnlyTheStart() {
    assertThat(scrubber.scrub("./k.txt:-----BEGIN PRIVATE KEY-----\n./k.txt-" + RANDOM + "AAAA\n"))
        .doesNotContain(RANDOM);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "task-runner-configuration-file-2",
        "TOKEN=os.environ.get(\"TOKEN\")",
        "https://user:password@example.com",
        "/home/me/key.pub",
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
