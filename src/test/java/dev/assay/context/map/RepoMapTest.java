package dev.assay.context.map;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Topic;
import dev.assay.syntax.Definitions;
import dev.assay.syntax.Language;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepoMapTest extends DeskTest {
  private void addFiller() throws IOException {
    for (int number = 0; number < 120; number++) {
      desk.put(
          "pkg/part" + number + ".py",
          "from core import central_registry\n\ndef step"
              + number
              + "():\n    return central_registry()\n");
    }
    desk.put("zz/core.py", "def central_registry():\n    pass\n");
  }

  private Optional<RepoMap.Drawn> draw(String request, int tokens) throws IOException {
    List<String> files = desk.shell("find . -type f | cut -c3- | sort").lines().toList();
    try (RepoMap map =
        new RepoMap(
            Folders.from(desk.environment()), desk.workspace(), () -> files, request, tokens)) {
      return map.await();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "A.java | class A { record B() {} enum C {} interface D {} void run() { int local; } } | A"
            + " B C D run",
        "a.py   | LIMIT = 1~class Größe:~  def run(self):~    local = 1                      |"
            + " LIMIT Größe run",
        "a.js   | class A { run() {} }~const f = () => 1, n = 2;~exports.g = function () {}  | A"
            + " run f g",
        "a.ts   | interface A {}~type B = A;~export const c = 1;~function d(): void {}       | A B"
            + " c d",
        "a.tsx  | export const View = () => <b/>;                                            |"
            + " View",
        "a.go   | package a~type A struct{}~func (A) Run() {}~func b() {}                    | A"
            + " Run b",
        "a.rs   | struct A;~trait B { fn c(); }~impl A { fn d() {} }~macro_rules! e {}       | A B"
            + " c d e"
      })
  void eachLanguagesNamesAreFound(String path, String source, String names) {
    try (Definitions definitions = new Definitions()) {
      for (String text :
          List.of(source.replace('~', '\n'), "\uFEFF" + source.replace("~", "\r\n"))) {
        assertThat(
                String.join(
                    " ", definitions.in(Language.of(path).orElseThrow(), text.getBytes(UTF_8))))
            .isEqualTo(names);
      }
    }
  }

  @Test
  void theRequestsWordsRankFirstAndThenReferencesWithinTheBudget() throws IOException {
    addFiller();
    desk.put("zz/money.py", "def parseInvoices():\n    pass\n");
    RepoMap.Drawn map = draw("Mend the parsing of an invoice", 100).orElseThrow();
    assertThat(map.files()).startsWith("zz/money.py", "zz/core.py");
    assertThat(map.text())
        .startsWith("zz/\n money.py: parseInvoices\n core.py: central_registry")
        .hasSizeBetween(300, 400);
  }

  @Test
  void theCacheFollowsTheContentAndADamagedOneIsRebuilt() throws IOException {
    addFiller();
    draw("", 100);
    desk.put("zz/core.py", "def renamed_registry():\n    pass\n");
    desk.shell("mv pkg/part7.py pkg/moved.py");
    String expected = draw("renamed moved", 100).orElseThrow().text();
    assertThat(expected)
        .contains("core.py: renamed_registry", "moved.py: step7")
        .doesNotContain("part7");
    Path cache = Folders.from(desk.environment()).ofProject(desk.workspace()).resolve("outlines");
    byte[] whole = Files.readAllBytes(cache);
    for (int length : List.of(0, 6, 31, whole.length - 3)) {
      Files.write(cache, Arrays.copyOf(whole, length));
      assertThat(draw("renamed moved", 100).orElseThrow().text()).isEqualTo(expected);
    }
  }

  @Test
  void aLargerRepositoryGetsOneMapForAConversationWithNothingIgnoredOnIt() throws IOException {
    desk.put("a.py", "def task(): pass\n");
    assertThat(draw("task", 100)).isEmpty();
    addFiller();
    desk.put("build/task.py", "def ignored_task(): pass\n");
    draw("", 100);
    desk.put(".gitignore", "build\n");
    Ran ran = desk.session("", "Do the task\nAnd more", done(), done());
    assertThat(ran.sent(0))
        .contains("read a file before you edit it", "a.py: task")
        .doesNotContain("ignored_task");
    assertThat(ran.sent(1)).containsOnlyOnce("read a file before you edit it");
    assertThat(desk.task("--no-repo-map", done()).sent(0)).doesNotContain("core.py");
  }

  @Test
  void aFirstMapArrivesWhileTheModelWorks() throws IOException {
    addFiller();
    try (ModelServer server =
        new ModelServer(request ->
            request.toString().contains("central_registry")
                ? done()
                : bash("sleep 0.1; echo " + request.path("messages").size()))) {
      Ran ran = desk.task(server, "--max-steps 200");
      assertThat(ran.stop()).isEqualTo("completed");
      assertThat(ran.events(ContextGiven.class))
          .singleElement()
          .extracting(ContextGiven::topic)
          .isEqualTo(Topic.MAP);
    }
  }
}
