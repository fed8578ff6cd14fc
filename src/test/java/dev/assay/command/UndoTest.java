package dev.assay.command;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Viewer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UndoTest extends DeskTest {
  private String files() throws IOException {
    return desk.shell(
        "find . -name .git -prune -o -printf '%p %y %m %l ' -type f -exec cksum {} ';' | sort");
  }

  private Ran command(String text) {
    Ran ran = desk.assay(text);
    assertThat(ran.exit()).as(ran.out() + ran.err()).isZero();
    return ran;
  }

  @Test
  void outsideGitShellEditsAreUndoneAndRedoneExactly() throws IOException {
    desk.shell(
        "echo c > closed; chmod 640 closed; mkdir dir; echo a > dir/a; printf 'x\\0y' > binary;"
            + " echo s > secret; chmod 600 secret; echo r > run; chmod 755 run; ln -s run link;"
            + " echo f > file");
    String before = files();
    desk.task(
        edit("secret", "s", "t"),
        bash(
            "mv dir moved; printf 'z\\0' > binary; rm run closed; ln -sfn file link; rm file; mkdir"
                + " -p file/deep; echo n > 'file/deep/é n'"),
        done());
    String after = files();
    assertThat(command("/undo").out()).contains("undone:", "binary");
    assertThat(files()).isEqualTo(before);
    command("/redo");
    assertThat(files()).isEqualTo(after);
    assertThat(desk.assay("/redo").err()).contains("nothing to redo");
  }

  @Test
  void thePersonsLaterEditsStayAndOverlappingOnesAreReported() throws IOException {
    desk.shell("seq 20 | sed 's/$/\\r/' | head -c -2 | tee apart overlap > /dev/null");
    String original = desk.text("apart");
    desk.task(bash("sed -i 's/^2\\r/two\\r/' apart overlap; echo new > made"), done());
    desk.shell(
        "sed -i 's/^19/mine/' apart; sed -i 's/^two/deux/' overlap; echo more >> made; echo own >"
            + " own");
    assertThat(command("/undo").out()).contains("your own edits overlap: made, overlap");
    assertThat(desk.text("apart")).isEqualTo(original.replace("19", "mine"));
    assertThat(desk.text("overlap")).contains("deux");
    assertThat(desk.text("made") + desk.text("own")).isEqualTo("new\nmore\nown\n");
  }

  @Test
  void whatThePersonWroteDuringTheRunIsNotTheModels() throws IOException {
    desk.task(
        call("bash", Map.of("command", "sleep 600", "background", true)),
        write("a", "a\n"),
        write("b", "b\n"),
        bash("touch c").after(desk.meanwhile("echo own > own; echo own >> b")),
        done());
    assertThat(command("/undo").out()).contains("between the model's calls: b, own");
    assertThat(desk.shell("tail -n 9 *")).isEqualTo("==> b <==\nb\nown\n\n==> own <==\nown");
    command("/redo");
    command("/undo all");
    assertThat(desk.shell("ls")).isEmpty();
  }

  @Test
  void fromASubfolderGitsOwnStateIsUntouched() throws IOException {
    desk.put("sub/a", "a\n");
    desk.commit();
    desk.shell("echo staged > sub/a; git add sub; echo mine > sub/a; echo top > top");
    String status = desk.shell("git status --porcelain; git diff; git diff --cached");
    desk.task("--workspace sub", bash("git status --short; echo theirs > a"), done());
    assertThat(desk.assay("--workspace", "sub", "/undo").exit()).isZero();
    assertThat(desk.shell("git status --porcelain; git diff; git diff --cached")).isEqualTo(status);
  }

  @Test
  void uncommittedWorkThatGitThrowsAwayComesBack() throws IOException {
    desk.put("a", "committed\n");
    desk.commit();
    desk.put("a", "mine\n");
    desk.task(
        bash("true"),
        bash("git reset --hard && git clean -fd").after(desk.meanwhile("echo late > late")),
        done());
    assertThat(desk.shell("cat *")).isEqualTo("committed");
    assertThat(command("/checkpoint list").out()).contains("auto-1, before git reset --hard");
    command("/checkpoint restore auto-1");
    assertThat(desk.shell("cat *")).isEqualTo("mine\nlate");
  }

  @Test
  void tasksAreUndoneOneByOneOrBackToACheckpointAndTheModelHearsOfIt() throws IOException {
    Ran ran =
        desk.session(
            "",
"""
One
/checkpoint here
Two
!echo own > own
Three
/checkpoint restore here
/redo
/undo
Four
""",
            write("a", "1"),
            done(),
            write("a", "2"),
            done(),
            write("b", "3"),
            done(),
            done());
    assertThat(desk.shell("ls; cat a")).isEqualTo("a\nown\n2");
    assertThat(ran.lastRequest())
        .contains("/checkpoint restore here, which changed a, b", "/undo, which changed b");
    command("/undo");
    command("/undo");
    assertThat(desk.shell("ls")).isEqualTo("own");
  }

  @Test
  void onTheScreenItShowsTheChangeAndCanBeDeclined() throws Exception {
    try (ModelServer server = new ModelServer(List.of(write("a", "made by the model\n"), done()));
        Viewer viewer = Viewer.of(desk, server, "--perm", "yolo")) {
      viewer.type("Write\r");
      viewer.sees("/accept moves it on");
      viewer.type("/undo\r");
      assertThat(viewer.sees("Undo the changes to 1 file?")).contains("- made by the model");
      viewer.type("n");
      viewer.sees("no file was changed");
      assertThat(desk.workspace().resolve("a")).exists();
    }
  }
}
