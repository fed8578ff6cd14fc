package dev.assay.ui;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into lines of a width. What is on show is kept, so that a key does not lay it out
 * again.
 */
public final class Typesetter {
  static final int ACTION_LABEL = 10;

  private static final int NARROWEST_FOR_LABELS = 48;
  private static final int MOST_LINES_KEPT = 4000;
  private static final int LINES_AT_AN_END = 2;

  private record Wanted(Item item, int width) {}

  private record Live(Row row, int width, List<List<Span>> lines) {}

  private final Ruler ruler;
  private final Cache<Wanted, List<List<Span>>> actions =
      Caffeine.newBuilder().maximumSize(MOST_LINES_KEPT / 8).executor(Runnable::run).build();
  private @Nullable Live live;
  private @Nullable Page page;
  private int pageWidth;
  private List<List<Span>> pageLines = List.of();

  public Typesetter(Ruler ruler) {
    this.ruler = ruler;
  }

  Ruler ruler() {
    return ruler;
  }

  /** A row of the action pane, with its diff or output. */
  List<List<Span>> action(Item item, int width) {
    return actions.get(
        new Wanted(item, width),
        _ -> {
          Row row = item.whole();
          List<List<Span>> lines =
              new ArrayList<>(
                  row(
                      row,
                      Math.max(ACTION_LABEL, item.records() == null ? row.label().length() + 1 : 0),
                      width));
          boolean isSaid =
              item.records() == null || List.of("model", "task", "you").contains(row.label());
          List<List<Span>> shown =
              isSaid
                  ? lines
                  : List.of("tool", "denied").contains(row.label()) ? ends(lines) : cut(lines, 3);
          item.body().forEach(body -> shown.addAll(row(body, ACTION_LABEL, width)));
          return shown;
        });
  }

  /** The text that is streaming, which a key's frame shows as the last one did. */
  List<List<Span>> live(Row wanted, int width) {
    if (live == null || !live.row().equals(wanted) || live.width() != width) {
      live = new Live(wanted, width, row(wanted, ACTION_LABEL, width));
    }
    return live.lines();
  }

  List<List<Span>> page(Page wanted, int width) {
    if (!wanted.equals(page) || width != pageWidth) {
      int labels =
          Math.clamp(
              wanted.rows().stream().mapToInt(row -> row.label().length() + 1).max().orElse(0),
              ACTION_LABEL,
              18);
      pageLines = wanted.rows().stream().flatMap(row -> row(row, labels, width).stream()).toList();
      page = wanted;
      pageWidth = width;
    }
    return pageLines;
  }

  /** A long call without its middle, since its outcome comes last. */
  private List<List<Span>> ends(List<List<Span>> lines) {
    if (lines.size() <= 2 * LINES_AT_AN_END + 1) {
      return lines;
    }
    List<List<Span>> ends = new ArrayList<>(lines.subList(0, LINES_AT_AN_END));
    ends.add(
        List.of(
            lines.getLast().getFirst(),
            new Span("… " + Words.count(lines.size() - 2 * LINES_AT_AN_END, "line"), Tone.MUTED)));
    ends.addAll(lines.subList(lines.size() - LINES_AT_AN_END, lines.size()));
    return ends;
  }

  /** The first lines, with a mark if there were more. */
  List<List<Span>> cut(List<List<Span>> lines, int most) {
    List<List<Span>> first = new ArrayList<>(lines.subList(0, Math.min(most, lines.size())));
    if (lines.size() > most) {
      first.add(
          Stream.concat(first.removeLast().stream(), Stream.of(new Span("…", Tone.MUTED)))
              .toList());
    }
    return first;
  }

  /** A row as its label, and its text wrapped beside that; where there is no room, below it. */
  List<List<Span>> row(Row row, int labelWidth, int width) {
    boolean isBeside = width >= NARROWEST_FOR_LABELS || labelWidth * 3 <= width;
    int indent = isBeside ? labelWidth : 2;
    List<List<Span>> lines = new ArrayList<>();
    if (!isBeside && !row.label().isEmpty()) {
      lines.add(List.of(new Span(row.label(), Span.LABEL)));
    }
    for (List<Span> line : text(row, Math.max(2, width - indent))) {
      String head = lines.isEmpty() ? ruler.clip(row.label(), indent - 1) : "";
      lines.add(
          Stream.concat(
                  Stream.of(new Span(head + " ".repeat(indent - ruler.width(head)), Span.LABEL)),
                  line.stream())
              .toList());
    }
    return lines;
  }

  private List<List<Span>> text(Row row, int width) {
    Span.Weight weight =
        List.of("task", "you", "verdict", "approval").contains(row.label())
            ? Span.Weight.BOLD
            : Span.Weight.NORMAL;
    List<List<Span>> lines =
        switch (row.form()) {
          case PROSE ->
              ruler.wrap(row.text(), width).stream()
                  .map(line -> List.of(new Span(line, row.tone()).with(weight)))
                  .toList();
          // The bar marks every line as the model's, whatever it is made to look like.
          case MARKDOWN ->
              Markdown.lines(row.text(), ruler, width - 2).stream()
                  .flatMap(line ->
                      hanging(
                          new Span("│ " + line.lead(), Tone.MUTED),
                          new Span("│ " + line.indent(), Tone.MUTED),
                          line.spans(),
                          width))
                  .toList();
          case DIFF ->
              Arrays.stream(row.text().split("\n", -1))
                  .flatMap(line -> diffLine(line.charAt(0), line.substring(1), width))
                  .toList();
        };
    return lines.isEmpty() ? List.of(List.of()) : lines;
  }

  private Stream<List<Span>> diffLine(char mark, String text, int width) {
    String ink =
        switch (mark) {
          case Diffs.ADDED -> "added";
          case Diffs.REMOVED -> "removed";
          case Diffs.UNRUN -> Words.of(Tone.WARNING);
          case Diffs.KEPT -> Words.of(Tone.PLAIN);
          default -> Words.of(Tone.MUTED);
        };
    String gutter = mark == Diffs.FILE ? "" : mark == Diffs.UNRUN ? "+ " : mark + " ";
    return hanging(
        new Span(gutter, ink),
        new Span(" ".repeat(gutter.length()), ink),
        List.of(
            new Span(text, ink),
            new Span(mark == Diffs.UNRUN ? "  [no test ran this]" : "", ink, Span.Weight.BOLD)),
        width);
  }

  private Stream<List<Span>> hanging(Span first, Span others, List<Span> spans, int width) {
    List<List<Span>> lines = ruler.wrap(spans, Math.max(2, width - first.text().length()));
    return IntStream.range(0, lines.size())
        .mapToObj(index ->
            Stream.concat(Stream.of(index == 0 ? first : others), lines.get(index).stream())
                .toList());
  }
}
