package dev.assay.context;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.read;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.agent.Agent;
import dev.assay.config.Resources;
import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest extends DeskTest {
  @Test
  void aProjectThatUsesNothingIsSentThePlainPromptAndTheCoreTools() throws IOException {
    desk.put("a.py", "a = 1\n");
    Ran ran = desk.task(done());
    assertThat(ran.sent(0))
        .isEqualTo(
            Resources.text(Agent.class, "prompt.txt")
                    .replace("{workspace}", desk.workspace().toString())
                + "\nDo the task");
    assertThat(ran.tools(0)).hasSize(13);
    assertThat(desk.home().resolve("memory")).doesNotExist();
  }

  @Test
  void theUsersComeFirstAndClaudeStandsInOnlyWhereThereIsNoOther() throws IOException {
    desk.putAtHome("CLAUDE.md", "user-rule");
    desk.put("AGENTS.md", "top-rule");
    desk.put("CLAUDE.md", "hidden-rule");
    desk.put(".agents/rules/style.md", "always-rule");
    assertThat(desk.task(done()).sent(0))
        .containsSubsequence("user-rule", "top-rule", "always-rule")
        .doesNotContain("hidden-rule");
  }

  @Test
  void aWorkspaceInsideARepositoryHasTheRulesAboveIt() throws IOException {
    desk.put("AGENTS.md", "top-rule");
    desk.put("app/AGENTS.md", "app-rule");
    desk.commit();
    assertThat(desk.task("--workspace app", done()).sent(0))
        .containsSubsequence("top-rule", "app-rule");
  }

  @Test
  void nestedScopedAndLanguageRulesComeOnceAFileCallsForThem() throws IOException {
    desk.put("api/CLAUDE.md", "api-rule");
    desk.put("api/v1/a.py", "a = 1\n");
    desk.put("web/AGENTS.md", "web-rule");
    desk.put(".agents/rules/py.md", "---\npaths: **/*.{py,pyi}, *.cfg\n---\nscoped-rule");
    Ran ran = desk.task(read("api/v1/a.py"), read("api/v1/a.py"), done());
    assertThat(ran.sent(0)).doesNotContain("-rule", "pytest");
    assertThat(ran.lastRequest())
        .containsOnlyOnce("api-rule")
        .containsOnlyOnce("scoped-rule")
        .containsOnlyOnce("python -m pytest")
        .doesNotContain("web-rule", "cargo");
  }

  @Test
  void rulesSurviveCompactionAndAreNotRepeatedInTheNextTask() throws IOException {
    desk.put("AGENTS.md", "top-rule");
    desk.put("api/AGENTS.md", "api-rule");
    desk.put("api/a.txt", "a\n");
    try (ModelServer server =
        new ModelServer(
            List.of(
                read("api/a.txt"), bash("seq 5000"), bash("seq 5001"), bash("seq 5002"), done()))) {
      server.answerAsidesWith(
          say("A summary that is long enough to count, and names no rule at all."));
      Ran ran = desk.task(server, "--compaction-trigger-tokens 9000");
      assertThat(ran.events(HistoryCompacted.class)).isNotEmpty();
      assertThat(ran.lastRequest()).containsOnlyOnce("top-rule").containsOnlyOnce("api-rule");
    }
    assertThat(
            desk.session("", "One\nTwo", read("api/a.txt"), done(), read("api/a.txt"), done())
                .lastRequest())
        .containsOnlyOnce("api-rule");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bom", "crlf", "both"})
  void filesReadTheSameHoweverTheyWereSaved(String how) throws IOException {
    Map<String, String> files =
        Map.of(
            "AGENTS.md",
            "# Rules\n\nÜber alles\n",
            ".agents/skills/tea/SKILL.md",
            "---\nname: tea\ndescription: >\n  Brews\n  tea\n---\n\nBoil.\nPour.\n");
    List<String> sent = new ArrayList<>();
    for (boolean isClean : List.of(true, false)) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        desk.put(
            file.getKey(),
            isClean
                ? file.getValue()
                : (how.equals("crlf") ? "" : "\uFEFF")
                    + file.getValue().replace("\n", how.equals("bom") ? "\n" : "\r\n"));
      }
      sent.add(
          desk.task(call("skill_view", Map.of("name", "tea")), done())
              .lastRequest()
              .replaceAll("record \\d+", ""));
    }
    assertThat(sent.getLast())
        .isEqualTo(sent.getFirst())
        .contains("Über alles", "tea: Brews tea", "Boil.\nPour.");
  }

  @Test
  void aLinkCannotHaveAnotherFileSentAsRules() throws IOException {
    desk.put("../private.md", "private-words");
    desk.put(".env", "private-value");
    desk.put("docs/rules.md", "linked-rule");
    desk.shell(
        "ln -s ../private.md AGENTS.md; ln -s docs/rules.md CLAUDE.md; mkdir -p .agents/rules; ln"
            + " -s ../../.env .agents/rules/a.md");
    Ran ran = desk.task(done());
    assertThat(ran.sent(0)).contains("linked-rule").doesNotContain("private-");
    assertThat(ran.warnings()).hasSize(2).allMatch(warning -> warning.contains("is a link"));
  }

  @Test
  void anEditWaitsForItsFoldersRules() throws IOException {
    desk.put("api/AGENTS.md", "api-rule");
    Ran ran = desk.task(write("api/first.py", "a"), write("api/second.py", "a"), done());
    assertThat(ran.sent(1))
        .containsSubsequence("rules for this that you have not seen", "api-rule");
    assertThat(desk.workspace().resolve("api").toFile().list())
        .containsExactlyInAnyOrder("AGENTS.md", "second.py");
  }
}
