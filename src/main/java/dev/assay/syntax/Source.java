package dev.assay.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A parsed file.
 *
 * @param text its bytes, one character for each, so that any encoding survives an edit
 */
public record Source(Language language, String text, Node root) {
  private static final int LARGEST_BYTES = 2 << 20;

  private static final Pattern FOR_TESTS =
      Pattern.compile("#\\[(?:cfg\\((?:all\\()?test\\b|(?:\\w+::)*test\\b)");
  private static final Pattern ASSERTION =
      Pattern.compile(
          "(?:(?:self|t|Assert|Assertions|pytest|chai)\\.)?(?:(?:debug_)?assert\\w*|expect|verify|fail|raises)!?|(?:t\\.)?(?:assert|require)(?:\\.\\w+)+|[tb]\\.(?:Error|Fatal|Fail)\\w*"
              // AVA, tap and tape.
              + "|t\\.(?:is|not\\w*|true|false|truthy|falsy|ok|like|regex|snapshot|match\\w*|throws\\w*|rejects|doesNot\\w+|(?:deep|strict)?(?:[eE]quals?|[sS]ame))");

  /** The parsed file; nothing if its language is unknown or it is larger than 2 MiB. */
  public static Optional<Source> parse(String path, byte[] bytes) {
    String text = new String(bytes, 0, Math.min(bytes.length, LARGEST_BYTES), ISO_8859_1);
    return Language.of(path)
        .filter(_ -> bytes.length <= LARGEST_BYTES)
        .map(language ->
            new Source(language, text, new TreeReader(language.grammar(), text).read()));
  }

  /** Where the grammar first could not follow. It may be older than the language. */
  public Optional<Node> firstError() {
    return root.all().filter(node -> node.is("ERROR")).findFirst();
  }

  /**
   * Those of the lines on which a word of code starts, as against comments and lone punctuation.
   */
  public NavigableSet<Integer> codeLines(NavigableSet<Integer> lines) {
    return root.all(node -> node.isOn(lines) && !node.isComment())
        .filter(node ->
            node.children().isEmpty()
                && lines.contains(node.line())
                && node.text().chars().anyMatch(Character::isLetterOrDigit))
        .map(Node::line)
        .collect(toCollection(TreeSet::new));
  }

  /** The innermost step of a function on each of these lines, in the order of the text. */
  public List<Node> statementsOn(NavigableSet<Integer> lines) {
    Map<Integer, Node> innermost = new TreeMap<>();
    root.all(node -> node.isOn(lines))
        .filter(Node::isStatement)
        .forEach(statement ->
            lines
                .subSet(statement.line(), true, statement.span().lastLine(), true)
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
        || (node.isCall() && ASSERTION.matcher(node.callee()).matches());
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
        .takeWhile(above ->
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
        .forEach(rewrite ->
            edited.replace(rewrite.at().span().start(), rewrite.at().span().end(), rewrite.text()));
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
