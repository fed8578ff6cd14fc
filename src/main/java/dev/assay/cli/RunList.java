package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Jsons;
import dev.assay.projection.Excerpt;
import dev.assay.session.StoredRun;
import dev.assay.ui.JsonLines;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import java.util.List;
import java.util.Locale;

/** Prints runs as their own files describe them. Nothing here is verified. */
final class RunList {
  private static final int MOST_SHOWN = 30;

  private RunList() {}

  static void printJson(List<StoredRun> runs, Host host) {
    runs.forEach(run -> new JsonLines(host.out()).print(Jsons.MAPPER.valueToTree(run.summary())));
  }

  /** Prints the newest, numbered, and returns those. */
  static List<StoredRun> print(List<StoredRun> runs, Host host) {
    List<StoredRun> shown = runs.stream().limit(MOST_SHOWN).toList();
    for (int index = 0; index < shown.size(); index++) {
      StoredRun.Summary run = shown.get(index).summary();
      host.out()
          .println(
              Printable.line(
                  String.format(
                      Locale.ROOT,
                      "%2d. %s  %-10s %s",
                      index + 1,
                      run.run(),
                      requireNonNullElse(run.verdict(), run.state()),
                      Excerpt.of(run.task(), 70))));
    }
    host.out()
        .println(
            runs.isEmpty()
                ? "There are no runs yet."
                : Words.count(runs.size(), "run")
                    + ". Verdicts are as recorded; opening a run checks it: assay review RUN");
    return shown;
  }
}
