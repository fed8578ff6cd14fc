package dev.assay.context;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.write;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import dev.assay.testing.Viewer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryTest extends DeskTest {
  static String skill(String description, String body) {
    return "---\ndescription: " + description + "\n---\n" + body + "\n";
  }

  private static Turn view(String name) {
    return call("skill_view", Map.of("name", name));
  }

  @Test
  void onlyNamesAndDescriptionsAreSentUntilASkillIsViewed() throws IOException {
    desk.put(".agents/skills/tea/SKILL.md", skill("Use when: tea is wanted [hot]", "project-body"));
    desk.putAtHome("skills/tea/SKILL.md", skill("Hidden", "user-body"));
    desk.putAtHome("skills/drinks/coffee/SKILL.md", skill("Brews coffee", "coffee-body"));
    desk.putAtHome(
        "skills/deploy/SKILL.md",
        "---\ndescription: Deploys\ndisable-model-invocation: true\n---\ndeploy-body $1");
    Ran ran = desk.task(view("tea"), view("deploy"), done());
    assertThat(ran.sent(0))
        .contains("- tea: Use when: tea is wanted [hot]", "- coffee: Brews coffee")
        .doesNotContain("-body", "Hidden", "Deploys");
    assertThat(ran.lastRequest()).contains("project-body").doesNotContain("deploy-body");
    assertThat(desk.assay("/skills").out())
        .contains("tea (project)", "coffee (user)", "flaky-tests (assay)");
    assertThat(desk.assay("/skill-show", "user:tea").out()).contains("user-body");
    assertThat(desk.assay("/skill-show", "milk").err()).contains("No skill is called milk");
    assertThat(desk.with("", List.of("/deploy now"), done()).sent(0)).contains("deploy-body $1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"True", "TRUE", "yes", "on"})
  void aSkillIsKeptFromTheModelHoweverYamlSpellsTrue(String word) throws IOException {
    desk.putAtHome(
        "skills/deploy/SKILL.md",
        "---\ndescription: Deploys\ndisable-model-invocation: " + word + "\n---\nbody");
    assertThat(desk.task(done()).sent(0)).doesNotContain("Deploys");
  }

  @Test
  void aUsersSkillBringsItsScriptsWithinReachOfTheSandbox() throws IOException {
    desk.putAtHome("skills/tea/SKILL.md", skill("Brews", "Run scripts/brew.sh"));
    desk.putAtHome("skills/tea/scripts/brew.sh", "echo brewed");
    try (ModelServer server =
        new ModelServer(request -> {
          Matcher place = Pattern.compile("files are in (\\S+)]").matcher(request.toString());
          return request.toString().contains("exit_code=") && request.path("messages").size() > 4
              ? done()
              : place.find() ? bash("sh " + place.group(1) + "/scripts/brew.sh") : view("tea");
        })) {
      assertThat(desk.task(server, "").outputs().getLast()).isEqualTo("brewed\n");
    }
  }

  @Test
  void aBrokenSkillIsNamedAndSkipped() throws IOException {
    desk.put(".agents/skills/good/SKILL.md", skill("Works", "body"));
    desk.put(".agents/skills/bare/SKILL.md", "No front matter");
    desk.put(".agents/skills/yaml/SKILL.md", "---\nname: [\ndescription: x\n---\nbody");
    desk.put(".agents/skills/wide/SKILL.md", skill("Wide", "body").getBytes(UTF_16));
    desk.put(".agents/skills/huge/SKILL.md", skill("Huge", "x".repeat(1 << 20)));
    desk.shell("mkdir .agents/skills/pipe; mkfifo .agents/skills/pipe/SKILL.md");
    Ran ran = desk.task(done());
    assertThat(String.join("\n", ran.warnings()))
        .containsSubsequence(
            "bare/SKILL.md",
            "front matter",
            "huge/",
            "1 MiB",
            "pipe/",
            "wide/",
            "UTF-16",
            "yaml/",
            "no valid YAML");
    assertThat(ran.sent(0)).contains("- good: Works");
    assertThat(ran.stop()).isEqualTo("completed");
  }

  @Test
  void hundredsOfSkillsDoNotSwellThePromptAndCanStillBeFound() throws IOException {
    int plain = desk.task(done()).requests().getFirst().toString().length();
    for (int number = 0; number < 300; number++) {
      desk.putAtHome(
          "skills/topic" + number + "/SKILL.md",
          skill("Explains matter" + number + " at some length", "body"));
    }
    desk.putAtHome("skills/sourdough/SKILL.md", skill("Bakes bread", "body"));
    Ran ran = desk.with("", List.of("Feed the sourdough"), view("about matter207"), done());
    assertThat(ran.requests().getFirst().toString())
        .contains("sourdough: Bakes bread")
        .hasSizeLessThan(plain + 600);
    assertThat(ran.outputs().getFirst()).contains("- topic207:");
    assertThat(desk.assay("/skills").out()).contains("301 from user").hasSizeLessThan(2000);
  }

  @Test
  void aBuiltInSkillIsOfferedOnlyToATaskThatSpeaksOfIt() throws IOException {
    Ran ran = desk.with("", List.of("Why is this test flaky?"), view("flaky-tests"), done());
    assertThat(ran.sent(0)).contains("- flaky-tests").doesNotContain("refactoring");
    assertThat(ran.outputs().getFirst()).contains("Measure it");
  }

  @ParameterizedTest
  @EnumSource(Extension.Kind.class)
  void everyBuiltInFileIsListedAndDescribed(Extension.Kind kind) {
    assertThat(Path.of("src/main/resources/dev/assay/context", kind.folder()).toFile().list())
        .containsExactlyInAnyOrderElementsOf(
            kind.builtIn().stream().map(name -> name + ".md").toList());
    assertThat(kind.builtIn())
        .allMatch(name -> !Library.builtIn(kind, name).sheet().field("description").isEmpty());
  }

  @Test
  void aCommandIsAFileWhoseTextGoesWithTheTask() throws IOException {
    desk.put(
        ".agents/commands/greet.md",
        """
        ---
        argument-hint: [who] [how]
        ---
        Greet $1 for $5.50, as in: $ARGUMENTS. !`touch ran`
        """);
    desk.put(".agents/commands/help.md", "own-help");
    Ran ran = desk.with("", List.of("/greet \"Dr $2\" warmly"), done());
    assertThat(ran.sent(0)).contains("Greet Dr $2 for $5.50, as in: \"Dr $2\" warmly.");
    ran.assertVerdict("unchanged");
    assertThat(desk.assay("/help").out()).contains("/greet", "/explain");
    assertThat(desk.with("", List.of("/project:help"), done()).sent(0)).contains("own-help");
    assertThat(desk.assay("/nothing").err()).contains("There is no command /nothing");
  }

  @Test
  void aRoleWithOnlyReadingToolsCannotWrite() throws IOException {
    desk.put(
        ".agents/agents/scout.md", "---\ndescription: Looks\ntools: Read, Grep\n---\nscout-body");
    Ran ran = desk.with("", List.of("/role scout Look around"), write("a", "a"), done());
    assertThat(ran.sent(0)).contains("Look around", "scout-body");
    ran.assertVerdict("unchanged");
    assertThat(desk.assay("/role").out()).contains("scout (project)", "reviewer (assay)");
  }

  @Test
  void theScreenOffersAFilesCommandAndShowsTheMode() throws Exception {
    desk.put(".agents/commands/greet.md", "Says hello");
    try (ModelServer server = new ModelServer(List.of());
        Viewer viewer = Viewer.of(desk, server, "--mode", "plan")) {
      viewer.type("/gre");
      assertThat(viewer.sees("Says hello")).contains("plan mode ·");
      viewer.type("\u0015/mode");
      viewer.sees("commands 1/2");
      viewer.type("\r\r");
      viewer.sees("cannot write (in use)");
    }
  }

  @Test
  void longFrontMatterAndTheFilesPastAFoldersLimitAreNamedAndSkipped() throws IOException {
    desk.put(".agents/skills/long/SKILL.md", skill("word ".repeat(7000), "body"));
    for (int number = 1000; number <= 3000; number++) {
      desk.putAtHome("rules/" + number + ".md", number < 2999 ? "" : "rule-" + number);
    }
    Ran ran = desk.task(done());
    assertThat(String.join("\n", ran.warnings()))
        .contains("front matter is over 32 KiB", "3000.md and all after it are skipped");
    assertThat(ran.sent(0)).contains("rule-2999").doesNotContain("rule-3000");
  }
}
