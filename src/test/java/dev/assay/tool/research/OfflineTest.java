package dev.assay.tool.research;

import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OfflineTest extends SitesTest {
  @Test
  void theCatalogIsListedAndSearchedWithNoNetwork() throws IOException {
    assertThat(json("/benchmark-repos").findValuesAsString("url"))
        .hasSizeGreaterThan(15)
        .allMatch(url -> url.matches("https://github\\.com/[\\w-]+/[\\w.-]+"));
    assertThat(desk.assay("--sandbox", "strict", "/benchmark-repos trajectory format").out())
        .containsPattern("\nharness: +https://github.com/harbor-framework/atif\n");
    assertThat(desk.assay("/benchmark-repos xylophone").out()).contains("0 of ");
    assertThat(
            desk.task(
                    "--mode research --perm ask",
                    call("benchmark_repo_catalog", Map.of("query", "codex")),
                    done())
                .outputs())
        .singleElement()
        .asString()
        .startsWith("Catalog: 1 of ")
        .contains("github.com/openai/codex");
    assertNothingWasAsked();
  }

  @Test
  void theMapTiesTestsAndDocsToComponentsAndShowsNoContentOrCredential() throws IOException {
    for (String path :
        List.of(
            "agent/tools/bash.py",
            "tests/test_bash.py",
            "tests/test_other.py",
            "docs/tools.md",
            "MEMORY.md",
            "agent/tools/.env",
            "id_rsa")) {
      desk.put(path, "private words");
    }
    desk.commit();
    assertThat(desk.assay("/harness").out())
        .contains(
            "5 files in 4 components",
            "memory, 1 file: MEMORY.md",
            """
            component: tool_implementation, 1 file: agent/tools/bash.py
                       tests: tests/test_bash.py
                       docs: docs/tools.md
            """)
        .doesNotContain("private words", ".env", "id_rsa");
    assertThat(
            desk.task(
                    "--mode research",
                    call("harness_components", Map.of("component", "skill")),
                    done())
                .outputs())
        .singleElement()
        .asString()
        .endsWith("skill, no file");
  }

  @Test
  void listsAreBoundedAndCountsAreNot() throws IOException {
    for (int at = 0; at < 70; at++) {
      desk.put("prompts/" + at + ".txt", "");
    }
    assertThat(desk.assay("/harness").out()).contains("70 files", "and 65 more");
    JsonNode files = json("/harness system-prompt").at("/components/0/files");
    assertThat(files.path("count").asInt()).isEqualTo(70);
    assertThat(files.path("paths")).hasSize(60);
  }
}
