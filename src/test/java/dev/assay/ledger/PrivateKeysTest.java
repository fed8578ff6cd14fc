package dev.assay.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.StringNode;

class PrivateKeysTest {
  private static final List<UnaryOperator<String>> DRESSES =
      List.of(
          line -> line,
          line -> "-" + line,
          line -> "> # " + line,
          line -> "./deploy/key.txt-12-" + line,
          line -> "    12\t" + line + "\r",
          line -> "\033[35ma (1).txt\033[m:" + line,
          line -> line.replaceAll("[aK]", "\033[01;31m\033[K$0\033[m\033[K"),
          line -> "    + \"" + line + "\\n\"",
          line -> "  '" + line + "',");

  private final Scrubber scrubber = new Scrubber(Map.of(), Set.of());

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC", "Ed25519"})
  void aKeyIsHiddenWhicheverEndShowsAndHoweverItsLinesAreDressed(String kind) throws Exception {
    assertHidden(pem("PRIVATE KEY", pair(kind).getPrivate().getEncoded()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-t ed25519", "-t rsa -b 2048 -m PEM", "-t ecdsa -m PEM", "-t ecdsa -m PKCS8"})
  void soIsOneThatOpenSshWrote(String options, @TempDir Path folder) throws Exception {
    new ProcessBuilder("sh", "-c", "ssh-keygen -q -N '' -f key " + options)
        .directory(folder.toFile())
        .start()
        .waitFor();
    assertHidden(Files.readAllLines(folder.resolve("key")));
  }

  @Test
  void aPublicKeyBesideItStaysAndSoDoesTheCountOfLines() throws Exception {
    KeyPair pair = pair("RSA");
    String open = String.join("\n", pem("PUBLIC KEY", pair.getPublic().getEncoded()));
    String closed = String.join("\n", pem("PRIVATE KEY", pair.getPrivate().getEncoded()));
    String text = String.join("\n", open, closed, open);
    assertThat(scrubber.scrub(text))
        .startsWith(open + "\n-----BEGIN PRIVATE KEY-----\n[scrubbed:private-key]\n")
        .endsWith("\n[scrubbed:private-key]\n-----END PRIVATE KEY-----\n" + open)
        .hasLineCount((int) text.lines().count());
  }

  @Test
  void whatSpillsOverFromAWrappedLineIsHiddenToo() throws Exception {
    List<String> key = pem("PRIVATE KEY", pair("RSA").getPrivate().getEncoded());
    assertHidden(
        key.stream().filter(line -> line.length() == 64).map(line -> line.substring(50)).toList(),
        key,
        line -> line.replaceFirst(".{50}", "$0\n"));
  }

  @Test
  void aLongRunOfBase64IsNoKeyAndOverflowsNoStack() {
    String picture = "iVBORw0KGgoMIICAQ".repeat(200_000);
    assertThat(scrubber.scrub(picture)).isEqualTo(picture);
  }

  private void assertHidden(List<String> key) {
    int last = key.size() - 1;
    List<String> body = key.subList(1, last);
    List<String> fullLines = body.stream().filter(line -> line.length() >= 64).toList();
    for (UnaryOperator<String> dress : DRESSES) {
      assertHidden(body, key, dress);
      assertHidden(fullLines, key.subList(0, last - 1), dress);
      assertHidden(fullLines, key.subList(2, last + 1), dress);
      assertHidden(fullLines, body, dress);
    }
  }

  private void assertHidden(List<String> secret, List<String> shown, UnaryOperator<String> dress) {
    String text = shown.stream().map(dress).collect(Collectors.joining("\n", "up\n", "\ndown"));
    String viaJson =
        Jsons.parse(scrubber.scrub(StringNode.valueOf(text).toString())).orElseThrow().asString();
    assertThat(List.of(scrubber.scrub(text), viaJson))
        .allSatisfy(scrubbed ->
            assertThat(scrubbed.replaceAll("\033\\[[\\d;]*[mK]", ""))
                .doesNotContain(secret)
                .startsWith("up\n")
                .endsWith("\ndown"));
  }

  private static KeyPair pair(String kind) throws Exception {
    return KeyPairGenerator.getInstance(kind).generateKeyPair();
  }

  private static List<String> pem(String label, byte[] der) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----".formatted(label, body).lines().toList();
  }
}
