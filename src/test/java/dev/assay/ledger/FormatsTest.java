package dev.assay.ledger;

import static dev.assay.testing.Turn.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.exec.Shell;
import dev.assay.ledger.Event.WaiverGranted;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import dev.assay.verify.Chain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What format 1 stored opens whole, and what a later format stores is refused by name. */
class FormatsTest extends DeskTest {
  private static final Path KEPT = Path.of("src/test/formats/1").toAbsolutePath();

  private String ended;
  private String killed;

  /** Only what names the workspace outside the evidence is changed. */
  @BeforeEach
  void moveIn() throws IOException {
    desk.shell(
        """
        cp -R %s/workspace/. . && cp -R %1$s/home .. && cd ../home
        mkdir projects/PROJECT/refs
        mv projects/PROJECT projects/%2$s && mv memory/PROJECT memory/%2$s
        perl -pi -e "s|/tmp/doubler|$OLDPWD|g" resume/*/*.json
        """
            .formatted(Shell.quote(KEPT.toString()), Folders.nameFor(desk.workspace())));
    List<String> runs = desk.shell("ls ../home/runs").lines().toList();
    ended = runs.getFirst();
    killed = runs.getLast();
  }

  @Test
  void everyKindOfRecordIsReadWithAllItsFields() throws IOException {
    Records records = new Records(Chain.read(KEPT.resolve("every-kind")));
    assertThat(records.all().toList())
        .hasSize(131)
        .allSatisfy(entry ->
            assertThat(Jsons.parse(Codec.encode(entry.event()).toString()))
                .contains(Jsons.parse(records.line(entry.seq())).orElseThrow().path("data")));
  }

  @Test
  void bundlesVerifyAndReplay() {
    assertThat(desk.assay("verify", ended).out())
        .contains("intact: yes", "claims: 1 verified", "verdict: unchanged");
    String team = KEPT.resolve("team-bundle").toString();
    assertThat(desk.assay("verify", team).out())
        .contains("intact: yes", "workers: 2", "verdict: verified");
    assertThat(desk.assay("replay", team).out())
        .contains("Mend double", "went from failing to passing");
  }

  @Test
  void aKilledRunOfASavedSessionResumesToAVerdict() throws IOException {
    Ran ran = desk.with("", List.of("resume", "counting"), done());
    ran.assertVerdict("verified");
    assertThat(ran.result().path("run").asString()).isEqualTo(killed);
    assertThat(ran.lastRequest()).contains("Count to 2000", "Mend double", "Interrupted");
  }

  @Test
  void memorySettingsAndAcceptedFailuresHold() throws IOException {
    assertThat(desk.assay("/memory search short sh").out())
        .contains("Keep functions short", "is written in");
    Ran ran = desk.task(Turn.bash("git push"), done());
    assertThat(ran.denials()).singleElement().asString().contains("git push");
    assertThat(desk.assay("gates", "--json").events(WaiverGranted.class).getFirst().subjects())
        .containsExactly("a test that failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          assay.toml                     | s/format = 1/format = 2/  | gates
          ../home/assay.toml             | s/format = 1/format = 2/  | gates
          ../home/saved/counting         | s/session-1/session-2/    | gc
          ../home/runs/*/ledger.jsonl    | s/"v":1/"v":2,"new":0/    | gc
          ../home/resume/*/launch.json   | s/"v":1/"v":2,"new":0/    | resume counting
          ../home/projects/*/known*.json | s/"v":1/"v":2,"new":0/    | gates
          """)
  void aLaterFormatIsRefusedByNameAndLeftAlone(String files, String change, String words)
      throws IOException {
    String changed =
        desk.shell("perl -pi -e " + Shell.quote(change) + " " + files + "; cat " + files);
    Ran ran = desk.assay(words.split(" ", -1));
    assertThat(ran.exit()).isNotZero();
    assertThat(ran.out() + ran.err())
        .contains("is in format 2, and this Assay reads format 1; use a newer Assay");
    assertThat(desk.shell("cat " + files)).isEqualTo(changed);
  }
}
