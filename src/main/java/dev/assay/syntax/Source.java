package dev.assay.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;

/**
 * A parsed file.
 *
 * @param text its bytes, one character for each, so that any encoding survives an edit
 */
public record Source(Language language, String text, Node root) {
  private static final int LARGEST_BYTES = 2 << 20;
  private static final int DEEPEST = 400;
  private static final Pattern FOR_TESTS =
      Pattern.compile("#\\[(?:cfg\\((?:all\\()?test\\b|(?:\\w+::)*test\\b)");
  private static final Pattern ASSERTION =
      Pattern.compile(
          "(?:(?:self|t|Assert|Assertions|pytest|chai)\\.)?(?:(?:debug_)?assert\\w*|expect|verify|fail|raises)!?|(?:t\\.)?(?:assert|require)(?:\\.\\w+)+|[tb]\\.(?:Error|Fatal|Fail)\\w*");

  /** The parsed file; nothing if its language is unknown or it is larger than 2 MiB. */
  public static Optional<Source> parse(String path, byte[] bytes) {
    return Language.of(path)
        .filter(_ -> bytes.length <= LARGEST_BYTES)
        .map(language -> parse(language, new String(bytes, ISO_8859_1)));
  }

  private static Source parse(Language language, String text) {
    // Structure is all in ASCII, and with a letter for every other byte, offsets stay exact.
    String ascii =
        text.replaceFirst("^\u00ef\u00bb\u00bf", "  \f").replaceAll("[^\\x01-\\x7f]", "x");
    try (TSParser parser = new TSParser()) {
      parser.setLanguage(language.grammar());
      try (TSTree tree = parser.parseString(null, ascii);
          TSTreeCursor cursor = new TSTreeCursor(tree.getRootNode())) {
        return new Source(language, text, copy(cursor, text, null, 0));
      }
    }
  }

  private static Node copy(TSTreeCursor cursor, String text, @Nullable Node parent, int depth) {
    TSNode at = cursor.currentNode();
    Node.Span span =
        new Node.Span(
            at.getStartByte(),
            at.getEndByte(),
            at.getStartPoint().getRow() + 1,
            at.getEndPoint().getRow() + 1);
    Node node =
        new Node(
            text,
            at.getType().intern(),
            requireNonNullElse(cursor.currentFieldName(), "").intern(),
            at.isNamed(),
            span,
            parent);
    if (depth < DEEPEST && cursor.gotoFirstChild()) {
      do {
        node.add(copy(cursor, text, node, depth + 1));
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    return node;
  }

  /** The lines on which a word of code starts, as against comments and lone punctuation. */
  public Set<Integer> codeLines() {
    return root.all()
        .filter(
            node ->
                node.children().isEmpty()
                    && node.text().chars().anyMatch(Character::isLetterOrDigit))
        .filter(node -> !node.isComment() && node.ancestors().limit(2).noneMatch(Node::isComment))
        .map(Node::line)
        .collect(toSet());
  }

  /** The innermost step of a function on each of these lines, in the order of the text. */
  public List<Node> statementsOn(Set<Integer> lines) {
    Map<Integer, Node> innermost = new TreeMap<>();
    root.all()
        .filter(Node::isStatement)
        .forEach(
            statement ->
                IntStream.rangeClosed(statement.line(), statement.span().lastLine())
                    .filter(lines::contains)
                    .forEach(line -> innermost.put(line, statement)));
    return innermost.values().stream()
        .distinct()
        .sorted(Comparator.comparingInt(node -> node.span().start()))
        .toList();
  }

  /** What Rust compiles for tests alone, with the attributes that say so. */
  public List<Node> inlineTests() {
    List<Node> items = new ArrayList<>();
    List<Node> attributes = new ArrayList<>();
    for (Node item : language == Language.RUST ? root.parts() : List.<Node>of()) {
      attributes.add(item);
      if (!item.is("attribute_item")) {
        if (attributes.stream()
            .anyMatch(
                each -> each.is("attribute_item") && FOR_TESTS.matcher(each.text()).lookingAt())) {
          items.addAll(attributes);
        }
        attributes.clear();
      }
    }
    return items;
  }

  /** The file with other inline tests in place of its own. */
  public byte[] withInlineTests(List<Node> others) {
    StringBuilder edited = new StringBuilder(text);
    inlineTests().reversed().forEach(item -> edited.delete(item.span().start(), item.span().end()));
    others.forEach(item -> edited.append('\n').append(item.text()));
    return edited.append('\n').toString().getBytes(ISO_8859_1);
  }

  public static boolean isAssertion(Node node) {
    return node.is("assert_statement")
        || (node.isCall()
            && !node.calledName().isEmpty()
            && ASSERTION.matcher(node.callee()).matches());
  }

  /** All that an assertion says: its matchers, and in Go the condition that leads to it. */
  public static Node statementOf(Node assertion) {
    if (assertion.isCall() && assertion.callee().matches("[tb]\\.(Error|Fatal|Fail)\\w*")) {
      return assertion
          .ancestors()
          .limit(4)
          .filter(above -> above.is("if_statement"))
          .findFirst()
          .orElse(assertion);
    }
    return assertion
        .ancestors()
        .takeWhile(
            above ->
                (above.isCall() || above.isMember())
                    && above.span().start() == assertion.span().start())
        .reduce(assertion, (_, outer) -> outer);
  }

  public static String statementShape(Node assertion) {
    return statementOf(assertion).shape();
  }

  /** The file with these edits made, which must not overlap. */
  public byte[] with(Collection<Rewrite> rewrites) {
    StringBuilder edited = new StringBuilder(text);
    rewrites.stream()
        .sorted(Comparator.comparingInt(rewrite -> -rewrite.at().span().start()))
        .forEach(
            rewrite ->
                edited.replace(
                    rewrite.at().span().start(), rewrite.at().span().end(), rewrite.text()));
    return edited.toString().getBytes(ISO_8859_1);
  }

  /** Whether line coverage cannot tell running the statement from declaring its function. */
  public static boolean sharesLineWithItsFunction(Node statement) {
    return statement
        .ancestors()
        .filter(Node::isFunction)
        .findFirst()
        .filter(function -> function.line() == statement.line())
        .isPresent();
  }
}
