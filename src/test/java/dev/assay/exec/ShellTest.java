package dev.assay.exec;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.ledger.Event.ToolFinished;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How commands run and end, with the sandbox and without. */
class ShellTest extends DeskTest {
  private static Turn limited(String command) {
    return call("bash", Map.of("command", command, "timeout_sec", 1));
  }

  private static Turn background(String command) {
    return call("bash", Map.of("command", command, "background", true));
  }

  @Test
  void aPipeNeitherHidesAFailureNorInventsOne() throws IOException {
    assertThat(
            desk.task(bash("false | tail"), bash("yes | head -1"), done())
                .events(ToolFinished.class))
        .extracting(ToolFinished::ok, ToolFinished::exitCode)
        .containsExactly(tuple(false, 1), tuple(true, null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "standard"})
  void inputPagersEditorsAndPasswordPromptsEndAtOnce(String sandbox) throws IOException {
    Stream.of("EDITOR", "VISUAL", "GIT_EDITOR", "PAGER", "GIT_PAGER")
        .forEach(name -> desk.environment().put(name, "sleep 600; :"));
    desk.commit();
    Ran ran =
        desk.task(
            "--sandbox " + sandbox,
            bash("cat"),
            bash("git --paginate log"),
            bash("git -c user.name=a -c user.email=a@example.com commit --allow-empty"),
            bash("read -s password < /dev/tty"),
            done());
    assertThat(ran.events(ToolFinished.class))
        .extracting(ToolFinished::exitCode)
        .containsExactly(0, 0, 1, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "standard"})
  void noProcessOutlivesItsTimeoutOrTheRun(String sandbox) throws IOException {
    Ran ran =
        desk.task(
            "--sandbox " + sandbox,
            limited("(sleep 601 &); setsid sleep 601 & env -i sleep 601 & echo partial; sleep 601"),
            bash("until ! pgrep -xf 'sleep 601'; do :; done > /dev/null"),
            bash("echo early; sleep 602 &"),
            bash("setsid sleep 603 > /dev/null 2>&1 &"),
            background("sleep 604"),
            done());
    assertThat(ran.outputs().getFirst()).contains("partial", "ended after 1 s");
    assertThat(ran.outputs().subList(1, 3)).containsExactly("", "early\n");
    assertThat(desk.survivors()).isEmpty();
  }

  @Test
  void cancellingKeepsAndMarksWhatWasPrinted() throws IOException {
    Thread.ofPlatform()
        .start(() -> {
          desk.meanwhile("until [ -e begun ]; do sleep 0.02; done").run();
          desk.interrupt();
        });
    Ran ran = desk.task(bash("echo partial; touch begun; sleep 600"));
    assertThat(ran.outputs()).containsExactly("partial\n\n[ended: the run was cancelled]");
    assertThat(desk.survivors()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "standard"})
  void aCommandThatKillsTheShellsAboveItDoesNotHangTheRun(String sandbox) throws IOException {
    Ran ran =
        desk.task(
            "--sandbox " + sandbox,
            limited("kill -KILL $(ps -o ppid= -p $PPID) $PPID"),
            bash("echo next"),
            done());
    assertThat(ran.outputs().getLast()).isEqualTo("next\n");
  }

  @Test
  void aBackgroundJobIsReachedLoggedCappedAndEnded() throws IOException {
    String log = "$(ls $(dirname $(readlink /proc/$$/fd/1))/job*.log)";
    Ran ran =
        desk.task(
            background("echo $$ > /tmp/group; seq 3000000; echo ready; sleep 600"),
            bash(
                "until grep -q ready "
                    + log
                    + "; do sleep 0.02; done; kill -- -$(cat /tmp/group); cat /tmp/group"),
            bash(
                "log="
                    + log
                    + "; until grep -q 'exit code' $log; do sleep 0.02; done; head -1 $log; tail -3"
                    + " $log"),
            done());
    assertThat(ran.outputs().getFirst())
        .contains(".log")
        .endsWith("kill -- -" + ran.outputs().get(1).strip());
    assertThat(ran.outputs().getLast()).contains("earlier bytes dropped", "ready", "exit code 143");
  }

  @Test
  void endlessOutputIsCappedAndWhatIsKeptCanBePagedThrough() throws IOException {
    Ran first = desk.task(bash("seq 3000000"), done());
    assertThat(first.outputs().getFirst())
        .startsWith("1\n")
        .contains("bytes dropped")
        .endsWith("3000000\n")
        .hasSizeLessThan(1 << 20);
    assertThat(first.lastRequest())
        .contains("read_output has them from offset 20000")
        .hasSizeLessThan(50_000);
    int record =
        first.entries().stream()
            .filter(entry -> entry.event() instanceof ToolFinished)
            .findFirst()
            .orElseThrow()
            .seq();
    Ran second =
        desk.task(
            bash("seq 3000000"),
            call("read_output", Map.of("record", record, "offset", 100_000, "limit", 30)),
            call("read_output", Map.of("record", 1)),
            done());
    assertThat(second.outputs().get(1))
        .startsWith(first.outputs().getFirst().substring(100_000, 100_030))
        .endsWith("offset 100030]");
    assertThat(second.outputs().getLast()).contains("no result of a tool");
  }

  @Test
  void aCommandArrivesExactlyAsWritten() throws IOException {
    String text = "it's \"$x\" \\ \n\t`é` 日本";
    assertThat(desk.task(bash("printf %s " + Shell.quote(text)), bash("a\0b"), done()).outputs())
        .containsExactly(text, "A command cannot hold a NUL character.");
  }
}
