package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.FileCoverage;
import dev.assay.ledger.TestResult;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings, reports and patches give one result however they were saved, in the C locale too. */
class VariantsIT extends DeskTest {
  private static final String SOURCE = "gr\u00f6\u00dfe lib.sh";
  private static final String TEST = "verdoppelt \u00e9 \u4e09";

  private static final String SETTINGS =
      """
      [gates."pr\u00fcfung"]
      command = "sh test/report.sh tap"
      report = "tap"
      coverage = "lcov"

      [gates.junit]
      command = "sh test/report.sh junit > $ASSAY_REPORT"
      report = "junit"
      """;

  /** Writes its reports through {@code test/save.sh}. */
  private static final String REPORTER =
      """
      . './%1$s'
      [ "$(double 3)" = 6 ] || not='not ' failure='<failure/>'
      case $1 in
        tap)
          printf '%%sok 1 - %2$s\\n1..1\\n' "$not" | sh test/save.sh
          printf 'SF:%1$s\\nDA:2,1\\nend_of_record\\n' | sh test/save.sh > "$ASSAY_COVERAGE" ;;
        *)
          printf '<testsuite>\\n<testcase name="%2$s">%%s</testcase>\\n</testsuite>\\n' "$failure" |
            sh test/save.sh ;;
      esac
      [ -z "$not" ]
      """
          .formatted(SOURCE, TEST);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          # settings           | reports                          | patch
          s/^/\\357\\273\\277/ | s/^/\\357\\273\\277/             | s/^/\\357\\273\\277/
          s/\\n/\\r\\n/g       | s/\\n/\\r\\n/g                   | s/\\n/\\r\\n/g
          s/\\n/\\n\\n/g       | s/\\n/\\n\\n/g                   | s/^/\\n\\n/; s/\\z/\\n\\n/
          s/\\n\\z//           | s/\\n\\z//                       | s/\\n\\z//
          s/\\n/ \\t\\n/g      | s/\\n/ \\t\\n/g                  | s/\\n/\\r/g
          s/^/# \\303\\251\\n/ | s/^(.*ok.*)/\\e[32m$1\\e[0m/     | s/^/Subject: \\303\\251\\n\\n/
          """)
  void oneVerdictComesOfEverySaving(String settings, String reports, String patch)
      throws IOException {
    desk.put(SOURCE, "double() {\n  echo $(($1 * $1))\n}\n");
    desk.put("test/report.sh", REPORTER);
    desk.put("test/save.sh", saving(reports));
    desk.put("assay.toml", SETTINGS);
    desk.shell(saving(settings) + " -i assay.toml");
    desk.commit();
    desk.put(SOURCE, "double() {\n  echo $(($1 * 2))\n}\n");
    desk.shell("git diff | " + saving(patch) + " > '../\u00e4 b.patch'; git checkout -q .");

    Ran ran = inTheCLocale("ci", "--json", "--patch", "../\u00e4 b.patch");

    ran.assertVerdict("verified", "Gate pr\u00fcfung holds: 1 passed", "Gate junit holds");
    assertThat(ran.events(GateFinished.class))
        .flatMap(GateFinished::tests)
        .map(TestResult::id)
        .containsOnly(TEST);
    assertThat(ran.events(CoverageMeasured.class).getFirst().files())
        .containsExactly(new FileCoverage(SOURCE, List.of(2), List.of()));
  }

  private Ran inTheCLocale(String... words) throws IOException {
    desk.environment().putAll(Map.of("LANG", "C", "LC_ALL", "C"));
    List<String> command = new ArrayList<>(List.of(System.getProperty("assay.program", "")));
    command.addAll(List.of(words));
    Programs.Printed printed =
        Programs.run(
            new Programs(desk.environment()).builder(command).directory(desk.workspace().toFile()),
            new byte[0],
            Duration.ofMinutes(1));
    return new Ran(printed.exitCode(), printed.text(), printed.errors(), List.of());
  }

  private static String saving(String edit) {
    return "perl -0p -e " + Shell.quote(edit);
  }
}
