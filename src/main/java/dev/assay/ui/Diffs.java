package dev.assay.ui;

import static java.util.stream.Collectors.joining;

import dev.assay.projection.Row;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.util.Set;
import java.util.stream.Stream;

/** A file's part of a diff as a row. Each line of its text starts with one of the marks here. */
final class Diffs {
  static final char FILE = 'F';
  static final char PLACE = '@';
  static final char KEPT = ' ';
  static final char ADDED = '+';
  static final char UNRUN = '!';
  static final char REMOVED = '-';

  private Diffs() {}

  static Row row(Diff.File file, Set<Integer> unrun) {
    Stream<String> lines =
        file.lines().stream()
            .map(line ->
                switch (line.kind()) {
                  case HUNK -> PLACE + "line " + Math.max(1, line.after());
                  case KEPT -> KEPT + text(line);
                  case ADDED -> (unrun.contains(line.after()) ? UNRUN : ADDED) + text(line);
                  case REMOVED -> REMOVED + text(line);
                });
    return new Row(
            "diff",
            Stream.concat(
                    Stream.of(FILE + Printable.line(file.path()) + ": " + counts(file)), lines)
                .collect(joining("\n")))
        .as(Row.Form.DIFF);
  }

  static String counts(Diff.File file) {
    return (file.fate() == Diff.Fate.DELETED ? "deleted, " : "")
        + (file.lines().isEmpty()
            ? "no lines to show"
            : Words.count(file.added().size(), "line")
                + " added, "
                + file.removed().size()
                + " removed");
  }

  private static String text(Diff.Line line) {
    return line.text().endsWith("\r")
        ? line.text().substring(0, line.text().length() - 1)
        : line.text();
  }
}
