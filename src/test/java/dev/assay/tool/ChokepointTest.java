package dev.assay.tool;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.callDelta;
import static dev.assay.testing.Turn.deltas;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.read;
import static dev.assay.testing.Turn.write;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChokepointTest extends DeskTest {
  @Test
  void credentialsAndAssaysStateAreDeniedOnRecordEvenUnderYolo() throws IOException {
    desk.put(".env", "DATABASE=hunter2\n");
    desk.put(".env.example", "DATABASE=\n");
    desk.shell("ln -s .env innocent");
    Ran ran =
        desk.task(
            read(".env"),
            read("innocent"),
            bash("cat .env"),
            write("id_rsa", "x"),
            read(desk.home() + "/keys/signing-key"),
            write("../outside", "x"),
            write(".git/hooks/pre-commit", "x"),
            call("grep", Map.of("pattern", "DATABASE")),
            done());
    assertThat(ran.events(ToolDenied.class)).hasSize(7);
    assertThat(ran.outputs()).containsExactly(".env.example:1: DATABASE=");
    assertThat(ran.out()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource({"ask, read_file write_file bash", "auto, bash", "yolo, ''"})
  void withNobodyToAskWhatNeedsApprovalIsDenied(String permission, String denied)
      throws IOException {
    desk.put("a", "a");
    Ran ran =
        desk.task("--perm " + permission, read("a"), write("b", "b"), bash("touch c"), done());
    assertThat(ran.events(ToolDenied.class).stream().map(ToolDenied::tool).collect(joining(" ")))
        .isEqualTo(denied);
    assertThat(Files.exists(desk.workspace().resolve("c"))).isEqualTo(denied.isEmpty());
  }

  @Test
  void aBadCallGetsOneResultThatSaysWhatIsWrong() throws IOException {
    Ran ran =
        desk.task(
            call("teleport", Map.of()),
            call("read_file", Map.of()),
            deltas("stop", callDelta(0, "", "bash", "{oops")),
            read("nowhere"),
            read("a\0b"),
            call("grep", Map.of("pattern", "(")),
            done());
    assertThat(ran.events(ToolFinished.class)).hasSize(6).noneMatch(ToolFinished::ok);
    assertThat(String.join("\n", ran.outputs()))
        .contains(
            "no tool teleport",
            "path is missing",
            "not a JSON object",
            "nowhere does not exist",
            "no valid regular expression");
  }

  @Test
  void searchesFollowIgnoreRules() throws IOException {
    desk.shell(
        "mkdir -p src/deep out; echo needle | tee src/deep/a.py out/b.py; echo out > .gitignore");
    assertThat(
            desk.task(
                    call("glob", Map.of("pattern", "**/*.py")),
                    call("grep", Map.of("pattern", "ne+dle")),
                    call("list_dir", Map.of("path", "src")),
                    done())
                .outputs())
        .containsExactly("src/deep/a.py", "src/deep/a.py:1: needle", "deep/");
  }

  @Test
  void aFileIsReadInStretches() throws IOException {
    desk.shell("seq 100 110 > a");
    assertThat(
            desk.task(call("read_file", Map.of("path", "a", "offset", 3, "limit", 2)), done())
                .outputs())
        .containsExactly("3\t102\n4\t103\n[more follows; read on with offset 5]");
  }
}
