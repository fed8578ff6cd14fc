package dev.assay.tool;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.callDelta;
import static dev.assay.testing.Turn.deltas;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.patch;
import static dev.assay.testing.Turn.read;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Viewer;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.ByteRange;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class EditingTest extends DeskTest {
  @Property(tries = 300, seed = "31")
  void anEditKeepsEveryOtherByte(
      @ForAll @Size(max = 30) List<@ByteRange(min = -128, max = -1) Byte> noise,
      @ForAll @Chars({'$', '1', '\\', '\'', 'a'}) String replacement)
      throws ToolException {
    String around =
        noise.stream()
            .map(each ->
                each % 5 == 0
                    ? "\r\n"
                    : each % 7 == 0 ? "\n" : String.valueOf((char) (each & 0xff)))
            .collect(joining());
    assertThat(new Content(around + "OLD" + around).replace("OLD", replacement, false).bytes())
        .isEqualTo(around + replacement + around);
  }

  @Test
  void newLinesTakeTheEndingOfTheirPlace() throws IOException {
    desk.put("a.txt", "\uFEFFone\r\ntwo\r\nthree\nfour");
    desk.task(edit("a.txt", "one\ntwo", "1\n1.5\n2"), done());
    assertThat(desk.text("a.txt")).isEqualTo("\uFEFF1\r\n1.5\r\n2\r\nthree\nfour");
  }

  @Test
  void anAmbiguousOrMissedEditChangesNothingAndSaysWhy() throws IOException {
    desk.put("a.txt", "\tsame line\n\tsame line\n");
    Ran ran = desk.task(edit("a.txt", "same", "x"), edit("a.txt", "    same line", "x"), done());
    assertThat(ran.outputs().getFirst()).contains("2 times");
    assertThat(ran.outputs().getLast()).contains("1: \u2192same line");
    ran.assertVerdict("unchanged");
  }

  @Test
  void modesAndLinksSurvive() throws IOException {
    desk.shell("echo old > real; chmod 751 real; ln real hard; ln -s real soft");
    desk.task(edit("soft", "old", "new"), done());
    assertThat(desk.shell("test -L soft && cat hard && ls -l real")).startsWith("new\n-rwxr-x--x");
  }

  @Test
  void unreadChangedOrElidedFilesAreNotOverwritten() throws IOException {
    desk.put("a.py", "one = 1\n");
    Ran ran =
        desk.task(
            write("a.py", "x"),
            read("a.py"),
            write("a.py", "# ... rest of the code unchanged\n"),
            bash("echo two = 2 >> a.py"),
            edit("a.py", "one", "uno"),
            done());
    assertThat(String.join("\n", ran.outputs()))
        .contains(
            "have not read it", "take the place of real code", "has changed since you read it");
    assertThat(desk.text("a.py")).isEqualTo("one = 1\ntwo = 2\n");
  }

  @Test
  void textThatWouldNeedAGuessAtTheEncodingIsRefused() throws IOException {
    desk.put("a.txt", "caf\u00e9 old".getBytes(ISO_8859_1));
    assertThat(
            desk.task(edit("a.txt", "old", "\u00fc"), edit("a.txt", "old", "new"), done())
                .outputs()
                .getFirst())
        .contains("not UTF-8");
    assertThat(desk.workspace().resolve("a.txt"))
        .hasBinaryContent("caf\u00e9 new".getBytes(ISO_8859_1));
  }

  @Test
  void aPatchFromGitApplies() throws IOException {
    desk.shell("seq 30 > a; seq 3 > gone; seq 40 60 > moved; printf open > open");
    desk.commit();
    String tree =
        desk.shell(
            "sed -i.bak 's/^2$/two/; s/^28$/x/' a; rm a.bak gone; mv moved there; echo n > new;"
                + " echo ' end' >> open; git add -A; git write-tree");
    String patch = desk.shell("git diff --cached -M") + "\n";
    desk.shell("git reset -q --hard");
    assertThat(desk.task(patch(patch), done()).events(ChangeCaptured.class).getLast().tree())
        .isEqualTo(tree);
  }

  @Test
  void aPatchInTheEnvelopeFormAppliesWholeOrNotAtAll() throws IOException {
    desk.put("a.txt", "one\ntwo\n");
    String patch =
"""
*** Begin Patch
*** Add File: b/c.txt
+new
*** Update File: a.txt
@@
 one
-%s
+2
*** End Patch
""";
    desk.task(patch(patch.formatted("missing")), done()).assertVerdict("unchanged");
    desk.task(patch(patch.formatted("two")), done());
    assertThat(desk.text("a.txt") + desk.text("b/c.txt")).isEqualTo("one\n2\nnew\n");
  }

  @Test
  void severalEditsInOneReplyApplyInOrder() throws IOException {
    desk.put("a", "one\n");
    desk.task(
        deltas(
            "tool_calls",
            callDelta(
                0,
                "x",
                "edit_file",
                "{\"path\":\"a\",\"old_string\":\"one\",\"new_string\":\"two\"}"),
            callDelta(
                1,
                "y",
                "edit_file",
                "{\"path\":\"a\",\"old_string\":\"two\",\"new_string\":\"two three\"}")),
        done());
    assertThat(desk.text("a")).isEqualTo("two three\n");
  }

  @Test
  void aFileThatChangesWhileApprovalWaitsIsKeptAndANewTimeAloneIsNoChange() throws Exception {
    desk.put("a", "one\n");
    try (ModelServer server =
            new ModelServer(
                List.of(edit("a", "one", "two"), edit("a", "two", "three"), say("over")));
        Viewer viewer = Viewer.of(desk, server, "Edit")) {
      viewer.sees("+ two");
      desk.shell("touch -t 200001010000 a");
      viewer.type("y");
      viewer.sees("+ three");
      desk.put("a", "two\nmine\n");
      viewer.type("y");
      viewer.sees("to check");
      assertThat(server.requests().getLast().toString()).contains("has changed since you read it");
      assertThat(desk.text("a")).isEqualTo("two\nmine\n");
    }
  }

  @Test
  void textOfManyThousandLinesIsReplacedInEitherLineEnding() throws ToolException {
    Content edited =
        new Content("a\r\n".repeat(20_000) + "z")
            .replace("a\n".repeat(20_000), "b\n".repeat(20_001), false);
    assertThat(edited.bytes()).isEqualTo("b\r\n".repeat(20_001) + "z");
  }

  @Test
  void eachOfManyMatchesTakesTheEndingOfItsOwnLine() throws ToolException {
    assertThat(new Content("x x\r\nx\n\r\nx").replace("x", "1\n2", true).bytes())
        .isEqualTo("1\r\n2 1\r\n2\r\n1\n2\n\r\n1\r\n2");
  }
}
