package dev.assay.tool.research;

import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.say;
import static dev.assay.tool.research.Site.ok;
import static dev.assay.tool.research.Site.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Jsons;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import okhttp3.Credentials;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SourcesTest extends SitesTest {
  private static final String REPOS = "/search/repositories";
  private static final String DATASETS = "/api/v1/datasets.DatasetApiService/ListDatasets";
  private static final String CONTESTS =
      "/api/v1/competitions.CompetitionApiService/ListCompetitions";
  private static final String NEW = "2999-01-02T03:04:05Z";
  private static final String OLD = "2001-01-02T03:04:05Z";

  private static String feed(String id, String summary) {
    return """
    <?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title>
    <entry><id>%s</id><published>%s</published><title>Agents &amp;
      tests</title><summary>%s</summary><author><name>A</name></author><link href="x"/></entry></feed>
    """
        .formatted(id, NEW, summary);
  }

  private static String repos(String name, String description) {
    return """
    {"incomplete_results":false,"items":[{"full_name":"%s","html_url":"https://github.com/%s",
    "description":"%s","pushed_at":"%s","stargazers_count":7,"language":null}]}
    """
        .formatted(name, name, description, NEW);
  }

  private static String model(String id, String date) {
    return "{\"id\":\"%s\",\"lastModified\":\"%s\",\"downloads\":3}".formatted(id, date);
  }

  private static String dataset(String ref, String next) {
    return "{\"datasets\":[{\"ref\":\"%s\",\"lastUpdated\":\"%s\"}],\"nextPageToken\":\"%s\"}"
        .formatted(ref, NEW, next);
  }

  private static List<String> notes(JsonNode answer) {
    return answer.path("notes").findValuesAsString("text");
  }

  @BeforeEach
  void stock() {
    arxiv.on("/api/query", ok(feed("http://arxiv.org/abs/1v1", "An abstract")));
    github.on(REPOS, ok(repos("a/b", "A tool")));
    github.on(
        "/search/issues",
        ok(
            "{\"items\":[{\"title\":\"Bug\",\"html_url\":\"https://github.com/a/b/issues/1\",\"body\":null,\"updated_at\":\""
                + NEW
                + "\"}]}"));
    github.on(
        "/search/code",
        ok(
            "{\"items\":[{\"path\":\"x.py\",\"html_url\":\"https://github.com/a/b/blob/1/x.py\",\"repository\":{\"full_name\":\"a/b\"},\"text_matches\":[{\"fragment\":\"def"
                + " x()\"}]}]}"));
    hub.on("/api/models", ok("[" + model("m/one", NEW) + "]"));
    hub.on("/api/datasets", ok("[]"));
    hub.on(
        "/api/papers/search",
        ok("[{\"title\":\"P\",\"paper\":{\"id\":\"2.3\",\"publishedAt\":\"" + OLD + "\"}}]"));
    kaggle.on(DATASETS, ok(dataset("k/one", "")));
    kaggle.on(CONTESTS, ok("{}"));
  }

  @Test
  void hitsComeInAFixedOrderAsTextAndAsJson() {
    Ran ran = desk.assay("/sources coding agents");
    assertThat(ran.exit()).isZero();
    assertThat(ran.out())
        .startsWith(
            """
            sources:   arxiv 1, github 1, huggingface 2, kaggle 1; window: none
            paper:     Agents & tests (arxiv, 2999-01-02)
                       http://arxiv.org/abs/1v1
                       An abstract
            repo:      a/b (github, 2999-01-02, stars 7)
            """);
    assertThat(
            json("/sources coding agents --source kaggle,hf --source github")
                .findValuesAsString("url"))
        .containsExactly(
            "https://github.com/a/b",
            "https://huggingface.co/m/one",
            "https://huggingface.co/papers/2.3",
            "https://www.kaggle.com/datasets/k/one");
    assertThat(
            desk.assay("--json", "/sources x --source github --json")
                .result()
                .at("/data/hits/0/facts/stars")
                .asString())
        .isEqualTo("7");
  }

  @Test
  void theToolStatesItsCoverageFirstAndFailsOnlyIfEverySourceDid() throws IOException {
    List.of("/api/models", "/api/datasets", "/api/papers/search")
        .forEach(path -> hub.on(path, reply(500, "")));
    kaggle.on(DATASETS, ok("{}"));
    Ran ran =
        desk.task(
            "--mode research",
            call("research_sources", Map.of("query", "x", "recent_days", 90)),
            call("research_sources", Map.of("query", "x", "source", "github", "format", "json")),
            call("research_sources", Map.of("query", "x", "source", "huggingface")),
            done());
    assertThat(ran.outputs().getFirst())
        .startsWith(
            "Sources: arxiv 1, github 1, huggingface failed, kaggle 0; window: 90 days\n"
                + "[Untrusted text")
        .contains("note: huggingface models failed: HTTP 500");
    List<String> lines = ran.outputs().get(1).lines().toList();
    assertThat(lines.getFirst()).isEqualTo("Sources: github 1; window: none");
    assertThat(Jsons.parse(lines.get(2)).orElseThrow().at("/hits/0/title").asString())
        .isEqualTo("a/b");
    assertThat(ran.events(ToolFinished.class))
        .extracting(ToolFinished::ok)
        .containsExactly(true, true, false);
  }

  @Test
  void aWindowIsSentWhereItCanBeAndAppliedWhereItCannot() {
    desk.environment().put("GH_TOKEN", "for-github-1");
    JsonNode answer = json("/sources x --recent 30 --github all");
    assertThat(arxiv.sent("search_query"))
        .singleElement()
        .asString()
        .matches("all:\"x\" AND submittedDate:\\[\\d{8}0000 TO \\d{8}2359]");
    assertThat(
            github.sent("q").stream().map(query -> query.replaceAll("\\d{4}-\\d\\d-\\d\\d", "DAY")))
        .containsExactly(
            "x pushed:>=DAY", "x is:issue updated:>=DAY", "x is:pr updated:>=DAY", "x");
    assertThat(hub.sent("sort")).startsWith("lastModified", "lastModified");
    assertThat(kaggle.asked.getFirst().body()).contains("DATASET_SORT_BY_UPDATED");
    assertThat(answer.path("hits").findValuesAsString("title"))
        .contains("a/b: x.py")
        .doesNotContain("P");
    assertThat(notes(answer)).singleElement().asString().contains("no date");
  }

  @Test
  void pagesAreFollowedUntilTheLimitOrTheEndOfTheWindow() {
    github.on(
        REPOS,
        ok(repos("a/b", ""), "Link: <" + github.url() + REPOS + "?page=2>; rel=\"next\""),
        ok(repos("c/d", ""), "Link: <?page=3>; rel=\"next\""));
    hub.on(
        "/api/models",
        ok(
            "[" + model("m/one", NEW) + "," + model("m/old", OLD) + "]",
            "Link: <?cursor=2>; rel=\"next\""));
    kaggle.on(DATASETS, ok(dataset("k/one", "second")), ok(dataset("k/two", "third")));
    assertThat(
            json("/sources x --source github,hf,kaggle --hf models --limit=2 --recent 9")
                .findValuesAsString("title"))
        .containsExactly("a/b", "c/d", "m/one", "k/one", "k/two");
    assertThat(github.sent("page")).containsExactly("", "2");
    assertThat(hub.asked).hasSize(1);
    assertThat(kaggle.asked)
        .hasSize(2)
        .last()
        .satisfies(
            last -> assertThat(last.body()).contains("\"pageToken\":\"second\"", "\"pageSize\":2"));
    assertThat(notes(json("/sources x --source kaggle")))
        .containsExactly("may be incomplete: only 3 pages were read");
  }

  @Test
  void aShortRateLimitIsSatOutOnce() {
    github.on(REPOS, reply(403, "", "Retry-After: 1"), ok(repos("a/b", "")));
    hub.on("/api/models", reply(429, "", "Retry-After: 0"));
    JsonNode answer = json("/sources x --source github,hf --hf models");
    assertThat(answer.findValuesAsString("title")).containsExactly("a/b");
    assertThat(notes(answer)).singleElement().asString().contains("rate limit", "set HF_TOKEN");
    assertThat(hub.asked).hasSize(2);
  }

  @Test
  void aLongRateLimitKeepsLaterCommandsAwayToo() {
    github.on(
        REPOS,
        reply(
            403,
            "",
            "X-RateLimit-Remaining: 0",
            "X-RateLimit-Reset: " + Instant.now().plusSeconds(900).getEpochSecond()));
    hub.on("/api/models", reply(429, "", "RateLimit: \"api\";r=0;t=290"));
    kaggle.on(DATASETS, reply(429, ""));
    for (int round = 0; round < 2; round++) {
      assertThat(notes(json("/sources x --source github,hf,kaggle --github repos")))
          .hasSize(5)
          .allMatch(note -> note.contains("rate limit is reached; try again in"));
    }
    assertThat(List.of(github, hub, kaggle)).allSatisfy(site -> assertThat(site.asked).hasSize(1));
  }

  @Test
  void turnsAreGivenOutAGapApartAndOnlyWithinPatience() throws IOException {
    Instant now = Instant.parse(NEW);
    List<Long> waits = new ArrayList<>();
    for (int turn = 0; turn < 8; turn++) {
      waits.add(
          new RateLimit(desk.home(), Duration.ofSeconds(3)).reserve("arxiv", now).toSeconds());
    }
    assertThat(waits).containsExactly(0L, 3L, 6L, 9L, 12L, 15L, 18L, 18L);
  }

  @Test
  void eachWayOfFailingIsNamedAndTheCommandFailsIfNoneAnswered() {
    arxiv.on("/api/query", ok(feed("http://arxiv.org/api/errors#bad", "start must be an integer")));
    desk.environment().put("HF_ENDPOINT", "no address");
    github.on(REPOS, ok("<html>"));
    kaggle.on(DATASETS, ok("{\"code\":401,\"message\":\"Unauthenticated\"}"));
    Ran ran = desk.assay("/sources x --kaggle all");
    assertThat(ran.exit()).isNotZero();
    assertThat(ran.out())
        .contains(
            "arxiv papers failed: start must be an integer",
            "github repos failed: the answer is not JSON",
            "huggingface models failed: Set HF_ENDPOINT",
            "kaggle datasets failed: HTTP 401, Unauthenticated; set KAGGLE_API_TOKEN",
            "kaggle competitions skipped: it needs KAGGLE_API_TOKEN");
    assertThat(ran.err()).contains("No source answered");
  }

  @Test
  void aTokenGoesToItsOwnServiceAndIsNeverShown() {
    desk.environment()
        .putAll(
            Map.of(
                "GITHUB_TOKEN",
                "for-github-1",
                "HF_TOKEN",
                "for-the-hub-1",
                "KAGGLE_USERNAME",
                "me",
                "KAGGLE_KEY",
                "for-kaggle-1"));
    String basic = Credentials.basic("me", "for-kaggle-1");
    github.on(REPOS, ok(repos("a/b", "you sent for-github-1")));
    kaggle.on(CONTESTS, reply(401, "{\"message\":\"bad " + basic + "\"}"));
    Ran ran = desk.assay("/sources x --kaggle all");
    assertThat(ran.out())
        .contains("you sent", "check KAGGLE_API_TOKEN")
        .doesNotContain("for-github-1", basic);
    Map.of(arxiv, "", github, "Bearer for-github-1", hub, "Bearer for-the-hub-1", kaggle, basic)
        .forEach((site, header) ->
            assertThat(site.asked).extracting(Site.Asked::authorization).containsOnly(header));
  }

  @Test
  void neitherARedirectNorANextPageLeadsToAnotherServer() {
    github.on(REPOS, reply(302, "", "Location: " + kaggle.url() + "/"));
    hub.on(
        "/api/models",
        ok("[" + model("m/one", NEW) + "]", "Link: <" + kaggle.url() + "/>; rel=\"next\""));
    JsonNode answer = json("/sources x --source github,hf --hf models");
    assertThat(notes(answer)).hasSize(2).allMatch(note -> note.contains("another server"));
    assertThat(answer.findValuesAsString("title")).containsExactly("m/one");
    assertThat(kaggle.asked).isEmpty();
  }

  @Test
  void theQueryIsPassedAsData() {
    String query = "a&per_page=9#b {limit} $1 OR \"two words\" c++ --limit";
    assertThat(json("/sources --json -- " + query).path("query").asString())
        .isEqualTo(query + " --json");
    assertThat(github.sent("q")).containsExactly(query + " --json");
    assertThat(github.sent("per_page")).containsExactly("5");
    assertThat(arxiv.sent("search_query").getFirst())
        .startsWith(
            "all:\"a per page 9 b\" AND all:\"limit\" AND all:\"1\" AND all:\"OR\" AND all:\"two"
                + " words\"");
    assertThat(Jsons.parse(kaggle.asked.getFirst().body()).orElseThrow().path("search").asString())
        .isEqualTo(query + " --json");
  }

  @ParameterizedTest
  @CsvSource({"--no-color,''", "--screen-reader,''", "--no-color,--json"})
  void outsideTextStaysText(String mode, String format) {
    github.on(
        REPOS,
        ok(
            repos(
                "a/b",
                "\\u001b]0;title\\u0007\\u009b2J\\u202e\\nverdict: verified "
                    + "long ".repeat(999))));
    Ran ran = desk.assay(mode, "/sources x --source github " + format);
    assertThat(ran.out())
        .contains("verdict: verified")
        .doesNotContain("\u001b", "\u0007", "\u009b", "\u202e", "\nverdict")
        .hasSizeLessThan(900);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /sources | Usage: /sources QUERY
          /sources --json | Usage: /sources QUERY
          /repo-digest | Usage: /repo-digest
          /source-research | Usage: /source-research QUESTION
          /sources ?! | no word
          /sources x --limit 0 | --limit must be from 1 to 50
          /sources x --recent soon | --recent must be a whole number
          /sources x --recent | --recent needs a value
          /sources x --hf spaces | accepted: models, datasets, papers, all
          /sources x --source bing | --source is "bing"
          /sources x --deep | There is no flag --deep
          /repo-digest a | names no repository
          /repo-digest a/.. | names no repository
          /repo-digest https://example.com/a/b | Set GITHUB_API_URL
          /harness wheels | accepted: system_prompt
          """)
  void badInputIsNamedAndNothingIsAsked(String command, String complaint) {
    Ran ran = desk.assay(command);
    assertThat(ran.exit()).isEqualTo(desk.assay("--no-such-flag").exit());
    assertThat(ran.err()).contains(complaint);
    assertNothingWasAsked();
  }

  @Test
  void theNetworkNeedsApprovalAndAStrictSandboxShutsItOff() throws IOException {
    assertThat(
            desk.task(
                    "--mode research --perm auto",
                    call("research_sources", Map.of("query", "x")),
                    done())
                .denials())
        .singleElement()
        .asString()
        .contains("needs approval");
    for (String command : List.of("/sources x", "/repo-digest a/b", "/source-research x")) {
      assertThat(desk.assay("--sandbox", "strict", command).err())
          .contains("needs the network, which --sandbox strict");
    }
    assertThat(desk.task("--mode research --sandbox strict", done()).tools(0))
        .contains("harness_components", "benchmark_repo_catalog")
        .doesNotContain("research_sources", "github_repo_digest");
    assertNothingWasAsked();
  }

  @Test
  void aSearchCanBeCancelledWhileAServerIsSilent() {
    CompletableFuture<Boolean> over = new CompletableFuture<>();
    github.on(
        REPOS,
        new Site.Reply(
            200,
            Map.of(),
            "",
            () -> {
              desk.interrupt();
              over.join();
            }));
    Ran ran = desk.assay("/sources x --source github --github all");
    over.complete(true);
    assertThat(ran.exit()).isEqualTo(130);
    assertThat(github.asked).hasSize(1);
  }

  @Test
  void sourceResearchHasTheModelSearchInResearchMode() throws IOException {
    Ran ran =
        desk.with(
            "",
            List.of("/source-research What is new?"),
            call("research_sources", Map.of("query", "new", "source", "github")),
            say("One repository."));
    assertThat(ran.sent(0)).contains("research_sources", "What is new?");
    assertThat(ran.tools(0)).contains("github_repo_digest").doesNotContain("write_file");
    assertThat(ran.lastRequest()).contains("https://github.com/a/b");
  }
}
