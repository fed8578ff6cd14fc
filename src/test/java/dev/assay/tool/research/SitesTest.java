package dev.assay.tool.research;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Jsons;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/** Points every service at a site of its own, with none of this machine's tokens. */
abstract class SitesTest extends DeskTest {
  Site arxiv;
  Site github;
  Site hub;
  Site kaggle;

  @BeforeEach
  final void openSites() throws IOException {
    arxiv = new Site();
    github = new Site();
    hub = new Site();
    kaggle = new Site();
    desk.environment().keySet().removeIf(name -> name.matches("(GITHUB|GH|HF|KAGGLE)_.*"));
    desk.environment()
        .putAll(
            Map.of(
                "GITHUB_API_URL",
                github.url(),
                "HF_ENDPOINT",
                hub.url(),
                "KAGGLE_API_ENDPOINT",
                kaggle.url()));
    desk.settings("[web]\narxiv_url = \"" + arxiv.url() + "\"\n");
  }

  @AfterEach
  final void closeSites() {
    List.of(arxiv, github, hub, kaggle).forEach(Site::close);
  }

  /** All of standard output, which has to be one JSON value. */
  JsonNode json(String command) {
    Ran ran = desk.assay(command + " --json");
    assertThat(Jsons.parse(ran.out())).as(ran.out() + ran.err()).isPresent();
    return Jsons.parse(ran.out()).orElseThrow();
  }

  void assertNothingWasAsked() {
    assertThat(List.of(arxiv, github, hub, kaggle))
        .allSatisfy(site -> assertThat(site.asked).isEmpty());
  }
}
