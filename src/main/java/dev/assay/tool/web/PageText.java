package dev.assay.tool.web;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** What a reader would see of a page, as light Markdown. */
final class PageText implements NodeFilter {
  private static final String UNREAD =
      "script, style, noscript, template, svg, iframe, nav, body > footer, body > aside, select,"
          + " [hidden], [aria-hidden=true], [role=navigation],"
          + " [style~=(?i)display:\\s*none]";

  private final StringBuilder text = new StringBuilder();

  private PageText() {}

  static String of(Document page) {
    String title = page.title();
    page.select(UNREAD).remove();
    PageText reader = new PageText();
    Optional.ofNullable(page.selectFirst("main, [role=main]"))
        .filter(Element::hasText)
        .orElse(page.body())
        .filter(reader);
    return (title + "\n\n" + reader.text.toString().strip()).strip();
  }

  @Override
  public FilterResult head(Node node, int depth) {
    if (node instanceof TextNode words) {
      text.append(isAtLineStart() ? words.text().stripLeading() : words.text());
    } else if (node instanceof Element element) {
      String tag = element.normalName();
      if (tag.equals("pre")) {
        // Highlighters put each line in an element, with or without a line feed of its own.
        boolean hasFeeds = element.wholeOwnText().contains("\n");
        element.select("div, p").stream()
            .filter(line ->
                !hasFeeds && line.select("div, p").size() == 1 && !line.wholeText().endsWith("\n"))
            .forEach(line -> line.appendText("\n"));
        endLine();
        text.append("```\n").append(element.wholeText().stripTrailing()).append("\n```\n");
        return FilterResult.SKIP_ENTIRELY;
      } else if (endsLines(element)) {
        endLine();
      }
      text.append(
          switch (tag) {
            case "h1", "h2", "h3", "h4", "h5", "h6" -> "\n" + "#".repeat(tag.charAt(1) - '0') + " ";
            case "li" -> "- ";
            case "td", "th" -> element.previousElementSibling() == null ? "" : " | ";
            case "sup" -> "^";
            case "code" -> "`";
            case "img" -> element.attr("alt");
            default -> isLink(element) ? "[" : "";
          });
    }
    return FilterResult.CONTINUE;
  }

  @Override
  public FilterResult tail(Node node, int depth) {
    if (node instanceof Element element) {
      text.append(
          isLink(element)
              ? "](" + element.absUrl("href") + ")"
              : element.nameIs("code") ? "`" : "");
      if (endsLines(element)) {
        endLine();
      }
    }
    return FilterResult.CONTINUE;
  }

  private static boolean endsLines(Element element) {
    boolean opensAnItem =
        element.nameIs("p")
            && element.previousElementSibling() == null
            && requireNonNullElse(element.parent(), element).normalName().matches("li|td|th");
    return element.nameIs("br")
        || (element.isBlock() && !element.nameIs("td") && !element.nameIs("th") && !opensAnItem);
  }

  private static boolean isLink(Element element) {
    return element.nameIs("a")
        && !element.attr("href").startsWith("#")
        && element.absUrl("href").startsWith("http");
  }

  private boolean isAtLineStart() {
    return text.isEmpty() || text.charAt(text.length() - 1) == '\n';
  }

  private void endLine() {
    text.append(isAtLineStart() ? "" : "\n");
  }
}
