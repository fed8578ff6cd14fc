package dev.assay.context;

import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PluginsTest extends DeskTest {
  private void addPlugin(String manifest) throws IOException {
    desk.put(
        "kit/" + manifest,
        "\uFEFF{\"name\": \"kit\", \"version\": \"1.2\", \"skills\": \"./more/\", \"hooks\": {}}");
    desk.put("kit/skills/tea/SKILL.md", LibraryTest.skill("Brews tea", "See reference/pots.md"));
    desk.put("kit/skills/tea/reference/pots.md", "Pots");
    desk.put("kit/more/coffee/SKILL.md", LibraryTest.skill("Brews coffee", "Grind"));
    desk.put("kit/commands/pour.md", "pour-body");
    desk.put("kit/agents/waiter.md", "Serves");
  }

  private String said(String command) {
    Ran ran = desk.assay(command);
    return (ran.out() + ran.err()).replaceAll("\\s+", " ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plugin.json", ".claude-plugin/plugin.json", ".codex-plugin/plugin.json"})
  void aFolderIsInstalledWholeDisabledAndRemoved(String manifest) throws IOException {
    addPlugin(manifest);
    assertThat(said("/plugins install kit"))
        .contains(
            "kit 1.2: 2 skills, 1 role, 1 command", "hooks and MCP servers are not installed");
    desk.shell("rm -r kit");
    assertThat(desk.home().resolve("plugins/kit/skills/tea/reference/pots.md")).hasContent("Pots");
    assertThat(desk.with("", List.of("/pour"), done()).sent(0))
        .contains("pour-body", "- coffee: Brews coffee");
    desk.assay("/plugins disable kit");
    addPlugin(manifest);
    assertThat(said("/plugins install kit")).contains("(disabled)");
    assertThat(desk.task(done()).sent(0)).doesNotContain("coffee");
    desk.assay("/plugins enable kit");
    assertThat(said("/skills")).contains("tea (kit)");
    assertThat(said("/plugins remove ..")).contains("No plugin is called ..");
    desk.assay("/plugins remove kit");
    assertThat(desk.home().resolve("plugins")).isEmptyDirectory();
  }

  @Test
  void aRepositoryIsClonedAndInstallingAgainUpdatesIt() throws IOException {
    addPlugin("plugin.json");
    desk.commit();
    String address = desk.workspace().toUri().toString();
    assertThat(said("/plugins install " + address + "#kit")).contains("2 skills");
    desk.shell("rm -r kit/skills");
    desk.commit();
    assertThat(said("/plugins install " + address + "#kit")).contains("1 skill,");
    assertThat(said("/plugins install kit")).contains("Another plugin is installed as kit");
    assertThat(said("/plugins install " + address + "#..")).contains("has no folder ..");
    assertThat(said("/plugins install " + address + "gone")).contains("git cannot clone");
    assertThat(desk.home().resolve("plugins").toFile().list()).containsExactly("kit");
  }

  @ParameterizedTest
  @CsvSource({
    "/o/r/tree/main/skills/tea, /o/r#skills/tea",
    "/o/r/blob/main/skills/tea/SKILL.md?plain=1, /o/r#skills/tea",
    "/o/r/blob/main/.claude-plugin/plugin.json, /o/r",
    "/group/sub/r/-/tree/main, /group/sub/r"
  })
  void aPagesAddressIsExplained(String page, String meant) {
    assertThat(said("/plugins install http://127.0.0.1:1" + page))
        .endsWith("/plugins install http://127.0.0.1:1" + meant + " ");
  }

  @Test
  void whatIsBrokenOrLeadsOutsideIsNamedAndLeftOut() throws IOException {
    desk.put("private.txt", "private");
    desk.put("kit/plugin.json", "{\"skills\": [\"../\"]}");
    desk.put("kit/skills/tea/SKILL.md", LibraryTest.skill("Brews", "body"));
    desk.put("kit/skills/bad/SKILL.md", "body");
    desk.shell("ln -s ../../../private.txt kit/skills/tea/notes; ln -s . kit/skills/tea/loop");
    assertThat(said("/plugins install kit"))
        .contains("../ is skipped", "bad/SKILL.md is skipped", "tea/notes is skipped", "1 skill,");
    assertThat(desk.home().resolve("plugins/kit/skills/tea").toFile().list())
        .containsExactly("SKILL.md");
    for (Map.Entry<String, String> fault :
        Map.of("{", "is no JSON object", "{\"name\": \"../up\"}", "name is \"../up\"").entrySet()) {
      desk.put("kit/plugin.json", fault.getKey());
      assertThat(said("/plugins install kit")).contains(fault.getValue());
    }
    assertThat(said("/plugins install --upload-pack=x")).contains("is not a folder");
    assertThat(said("/plugins")).contains("1 skill,");
  }

  @Test
  void theCollectionIsInstalledOnRequestAndBrowsed() throws IOException {
    assertThat(said("/ecc-guide")).contains("/ecc-install");
    addPlugin(".claude-plugin/plugin.json");
    desk.put("kit/.claude-plugin/plugin.json", "{\"name\": \"ecc\"}");
    desk.assay("/ecc-install kit");
    assertThat(said("/ecc-guide")).contains("1 skill, 1 role, 1 command");
    assertThat(said("/ecc-guide roles")).contains("waiter");
    assertThat(said("/ecc-guide brewing")).contains("tea (ecc)");
    assertThat(said("/ecc-guide pour")).contains("pour-body");
  }

  @Test
  void theModelCanOnlyPropose() throws IOException {
    addPlugin("plugin.json");
    Ran ran =
        desk.with(
            "",
            List.of("Install the plugin"),
            call("plugin_propose", Map.of("source", "kit", "why", "Tea")),
            write(desk.home() + "/plugins/kit/commands/a.md", "a"),
            done());
    assertThat(ran.warnings()).singleElement().asString().endsWith("/plugins install kit");
    assertThat(desk.home().resolve("plugins")).doesNotExist();
  }
}
