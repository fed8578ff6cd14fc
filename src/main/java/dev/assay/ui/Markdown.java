package dev.assay.ui;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.projection.Tone;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.Parser;

/**
 * A reply's Markdown as styled lines, or as words for reading out. It has only narrative's inks.
 */
final class Markdown {
  private static final Parser PARSER =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();
  private static final int DEEPEST = 12;

  /** A line that is yet to be wrapped, with what its first piece and its others start with. */
  record Line(String lead, String indent, List<Span> spans) {}

  private final List<Line> lines = new ArrayList<>();
  private final Optional<Ruler> ruler;
  private final int width;
  private String lead = "";

  /** With no ruler it is for reading out. */
  private Markdown(String text, Optional<Ruler> ruler, int width) {
    this.ruler = ruler;
    this.width = width;
    try {
      blocks(PARSER.parse(text), "", 0);
    } catch (StackOverflowError _) {
      lines.clear();
      verbatim(text, "", Span.NARRATIVE);
    }
  }

  static List<Line> lines(String text, Ruler ruler, int width) {
    return new Markdown(text, Optional.of(ruler), width).lines;
  }

  static String spoken(String text) {
    return new Markdown(text, Optional.empty(), 0)
        .lines.stream()
            .map(line -> line.lead + text(line.spans))
            .filter(line -> !line.isBlank())
            .collect(joining("\n"));
  }

  private static List<Node> children(Node node) {
    return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext).toList();
  }

  private static String text(List<Span> spans) {
    return spans.stream().map(Span::text).collect(joining());
  }

  private void add(String indent, List<Span> spans) {
    lines.add(new Line(lead.isEmpty() ? indent : lead, indent, spans));
    lead = "";
  }

  private void blocks(Node parent, String outer, int depth) {
    String indent =
        depth > DEEPEST ? outer.substring(0, Math.min(outer.length(), 2 * DEEPEST)) : outer;
    for (Node node : children(parent)) {
      if (depth == 0 && node.getPrevious() != null) {
        add("", List.of());
      }
      switch (node) {
        case Heading _ ->
            paragraph(node, indent, Span.Weight.BOLD, ruler.isEmpty() ? "heading: " : "");
        case FencedCodeBlock code -> code(code.getLiteral(), indent);
        case IndentedCodeBlock code -> code(code.getLiteral(), indent);
        case HtmlBlock html -> verbatim(html.getLiteral(), indent, Span.NARRATIVE);
        case ThematicBreak _ ->
            add(
                indent,
                ruler.isEmpty()
                    ? List.of()
                    : List.of(new Span("─".repeat(Math.clamp(width, 1, 20)), Span.RULE)));
        case BlockQuote _ -> blocks(node, indent + (ruler.isEmpty() ? "quote: " : "> "), depth + 1);
        case TableBlock _ -> table(node, indent);
        case ListBlock _ -> list(node, indent, depth);
        default -> paragraph(node, indent, Span.Weight.NORMAL, "");
      }
    }
  }

  private void list(Node list, String indent, int depth) {
    int number =
        list instanceof OrderedList ordered
            ? requireNonNullElse(ordered.getMarkerStartNumber(), 1)
            : -1;
    for (Node item : children(list)) {
      String marker = number >= 0 ? number++ + ". " : ruler.isEmpty() ? "item: " : "• ";
      lead = indent + marker;
      blocks(item, indent + " ".repeat(ruler.isEmpty() ? 0 : marker.length()), depth + 1);
    }
  }

  private void code(String code, String indent) {
    if (ruler.isEmpty()) {
      add(
          indent,
          List.of(
              new Span(
                  "code, " + Words.count(code.lines().count(), "line") + ":", Span.NARRATIVE)));
    }
    verbatim(code, ruler.isEmpty() ? indent : indent + "  ", Span.CODE);
    if (ruler.isEmpty()) {
      add(indent, List.of(new Span("end of code", Span.NARRATIVE)));
    }
  }

  private void verbatim(String text, String indent, String ink) {
    text.lines().forEach(line -> add(indent, List.of(new Span(line, ink))));
  }

  private void paragraph(Node node, String indent, Span.Weight weight, String start) {
    List<Span> line = new ArrayList<>(List.of(new Span(start, Span.NARRATIVE)));
    for (Span span : inline(node, weight).toList()) {
      if (span.text().equals("\n")) {
        add(indent, List.copyOf(line));
        line.clear();
      } else {
        line.add(span);
      }
    }
    add(indent, line);
  }

  private static Stream<Span> inline(Node parent, Span.Weight weight) {
    return children(parent).stream()
        .flatMap(node ->
            switch (node) {
              case Text text -> Stream.of(new Span(text.getLiteral(), Span.NARRATIVE, weight));
              case Code code -> Stream.of(new Span(code.getLiteral(), Span.CODE, weight));
              case HtmlInline html ->
                  Stream.of(new Span(html.getLiteral(), Span.NARRATIVE, weight));
              case SoftLineBreak _, HardLineBreak _ -> Stream.of(new Span("\n", Span.NARRATIVE));
              case StrongEmphasis _ -> inline(node, Span.Weight.BOLD);
              case Emphasis _ -> inline(node, Span.Weight.ITALIC);
              case Link link ->
                  Stream.concat(
                      inline(node, weight),
                      Stream.of(
                          new Span(
                              text(inline(node, weight).toList()).equals(link.getDestination())
                                  ? ""
                                  : " (" + link.getDestination() + ")",
                              Tone.MUTED)));
              case Image image ->
                  Stream.concat(
                      inline(node, weight),
                      Stream.of(new Span(" (image " + image.getDestination() + ")", Tone.MUTED)));
              default -> inline(node, weight);
            });
  }

  /** In columns where they fit; otherwise, and for reading out, each cell after its header. */
  private void table(Node table, String indent) {
    List<List<String>> rows =
        children(table).stream()
            .flatMap(part -> children(part).stream())
            .map(row ->
                children(row).stream()
                    .map(cell -> Printable.line(text(inline(cell, Span.Weight.NORMAL).toList())))
                    .toList())
            .toList();
    List<String> head = rows.getFirst();
    int[] widths =
        IntStream.range(0, head.size())
            .map(column ->
                rows.stream()
                        .mapToInt(row -> ruler.map(each -> each.width(row.get(column))).orElse(1))
                        .max()
                        .orElse(0)
                    + 2)
            .toArray();
    boolean fits = Arrays.stream(widths).sum() - 2 + indent.length() <= width && ruler.isPresent();
    for (int index = fits || rows.size() == 1 ? 0 : 1; index < rows.size(); index++) {
      List<String> row = rows.get(index);
      String text =
          IntStream.range(0, head.size())
              .mapToObj(column ->
                  fits
                      ? row.get(column)
                          + " ".repeat(widths[column] - ruler.orElseThrow().width(row.get(column)))
                      : head.get(column) + ": " + row.get(column))
              .collect(joining(fits ? "" : "; "));
      add(
          indent,
          List.of(
              new Span(
                  text.stripTrailing(),
                  Span.NARRATIVE,
                  index == 0 ? Span.Weight.BOLD : Span.Weight.NORMAL)));
    }
  }
}
