package dev.assay.cli;

import static dev.assay.testing.Turn.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import com.sun.net.httpserver.HttpServer;
import dev.assay.ledger.Jsons;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AuditingTest extends DeskTest {
  private static final String FLAG = "caf\u00e9 one.js:2 error-swallow";

  @BeforeEach
  void commitAChangeThatSwallowsAnError() throws IOException {
    desk.put("caf\u00e9 one.js", "function load() {\n  parse();\n}\n");
    desk.commit();
    desk.put("caf\u00e9 one.js", "function load() {\n  try { parse(); } catch {}\n}\n");
    desk.shell(
        "git diff > ../change.patch; git -c user.name=test -c user.email=test@example.com commit"
            + " -qam 'Calm down' -m 'Assisted-by: some-model'");
  }

  private static void assertValid(JsonNode document, String schema) {
    Schema rules =
        SchemaRegistry.withDefaultDialect(
                SpecificationVersion.DRAFT_7,
                builder ->
                    builder.schemaIdResolvers(
                        ids -> ids.mapPrefix("http://cyclonedx.org/schema/", "classpath:")))
            .getSchema(SchemaLocation.of("classpath:" + schema));
    assertThat(rules.validate(document)).isEmpty();
    assertThat(rules.validate(Jsons.object())).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HEAD",
        "HEAD~1..",
        "HEAD~1...HEAD",
        "--diff-file=../change.patch",
        "--diff-stdin",
        "--base=HEAD~1"
      })
  void everyWayOfNamingTheChangeFindsTheFlagAndOnlyAdvises(String way) throws IOException {
    desk.useInput(
        new ByteArrayInputStream(
            ("\uFEFF" + desk.text("../change.patch").replace("\n", "\r\n")).getBytes(UTF_8)));
    Ran ran = desk.assay("audit", way);
    assertThat(ran.out()).as(ran.err()).startsWith(FLAG).contains("1 flag in 1 file.");
    assertThat(ran.exit()).isZero();
  }

  @Test
  void aDiffOfSomeOtherProjectIsReadFromItsHunks() {
    assertThat(desk.assay("audit", "--workspace", "../tmp", "--diff-file", "../change.patch").out())
        .startsWith(FLAG)
        .contains("hunks alone");
  }

  @Test
  void whatNamesNoChangeIsRefused() {
    assertThat(desk.assay("audit", "nothing..HEAD").err()).contains("nothing is no commit");
    assertThat(desk.assay("audit", "HEAD", "--diff-stdin").err()).contains("Name one change");
    assertThat(desk.assay("audit", "https://elsewhere.example/a/b/pull/1").err())
        .contains("Set GITHUB_API_URL");
  }

  @Test
  void sarifAndBothBillsOfMaterialsFitTheirOfficialSchemas() throws IOException {
    JsonNode sarif =
        desk.assay("audit", "HEAD", "--output-format", "sarif", "--emit-aibom", "cyclonedx:a.json")
            .result();
    assertValid(sarif, "schema/sarif-schema-2.1.0.json");
    assertThat(sarif.findValuesAsString("uri")).containsExactly("caf%C3%A9%20one.js");
    desk.assay("audit", "HEAD", "--emit-aibom", "spdx:b.json");
    assertValid(Jsons.MAPPER.readTree(desk.text("a.json")), "bom-1.6.schema.json");
    assertValid(Jsons.MAPPER.readTree(desk.text("b.json")), "resources/spdx-schema-v2.3.json");
    assertThat(List.of(desk.text("a.json"), desk.text("b.json")))
        .allSatisfy(bill -> assertThat(bill).contains(FLAG, "some-model"));
  }

  @Test
  void aPullRequestIsReadFromTheApi() throws IOException {
    String diff = desk.text("../change.patch");
    HttpServer github =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    github.createContext(
        "/repos/me/it/pulls/7",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(
                "Bearer made-up".equals(exchange.getRequestHeaders().getFirst("Authorization"))
                    ? 200
                    : 404,
                0);
            exchange
                .getResponseBody()
                .write(
                    (exchange.getRequestHeaders().getFirst("Accept").endsWith(".diff")
                            ? diff
                            : "{\"title\": \"Calm down\"}")
                        .getBytes(UTF_8));
          }
        });
    github.start();
    try {
      desk.environment().keySet().removeIf(name -> name.endsWith("_TOKEN"));
      desk.environment().put("GITHUB_API_URL", "http://127.0.0.1:" + github.getAddress().getPort());
      assertThat(desk.assay("audit", "me/it#7").err()).contains("HTTP 404", "GITHUB_TOKEN");
      desk.environment().put("GITHUB_TOKEN", "made-up");
      assertThat(desk.assay("audit", "me/it#7").out()).startsWith(FLAG);
    } finally {
      github.stop(0);
    }
  }

  @Test
  void theJudgeAddsOnlyItsOwnTwoKindsOfFlagAndOnlyWhenAsked() throws IOException {
    String flag =
        "{\"rule\": \"%s\", \"path\": \"caf\u00e9 one.js\", \"line\": 2, \"why\": \"it hides"
            + " \\u001b[2J it\"}";
    try (ModelServer server =
        new ModelServer(
            List.of(
                say(
                    "```json\n{\"flags\": ["
                        + flag.formatted("goal-not-fixed")
                        + ", "
                        + flag.formatted("verified")
                        + "]}\n```"),
                say("Looks fine.")))) {
      desk.assay("audit", "HEAD", "--local-endpoint", server.url());
      assertThat(server.requests()).isEmpty();
      assertThat(desk.assay("audit", "HEAD", "--judge", "--local-endpoint", server.url()).out())
          .contains("goal-not-fixed: the judge says", "2 flags")
          .doesNotContain("\u001b");
      assertThat(server.requests().getFirst().toString()).contains("Goal: Calm down", "2 +  try");
      assertThat(desk.assay("audit", "HEAD", "--judge", "--local-endpoint", server.url()).err())
          .contains("did not answer in the form");
    }
  }
}
