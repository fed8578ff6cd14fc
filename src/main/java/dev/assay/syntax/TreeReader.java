package dev.assay.syntax;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;

/**
 * Parses a file with tree-sitter and copies the tree out, asking the native side as little as it
 * can.
 */
final class TreeReader {
  private static final int DEEPEST = 400;

  private record Kind(String type, boolean isNamed) {}

  private final TSLanguage grammar;
  private final String text;
  private final int[] lineFeeds;
  private final Map<Integer, Kind> kinds = new HashMap<>();
  private final Map<Integer, String> roles = new HashMap<>();
  private boolean isCut;

  /** {@code text} has one character for each byte. */
  TreeReader(TSLanguage grammar, String text) {
    this.grammar = grammar;
    this.text = text;
    this.lineFeeds =
        IntStream.iterate(text.indexOf('\n'), at -> at >= 0, at -> text.indexOf('\n', at + 1))
            .toArray();
  }

  /** Structure is all in ASCII, and with a letter for every other byte, offsets stay exact. */
  static String ascii(String text) {
    char[] ascii =
        (text.startsWith("\u00ef\u00bb\u00bf") ? "  \f" + text.substring(3) : text).toCharArray();
    for (int at = 0; at < ascii.length; at++) {
      ascii[at] = ascii[at] == 0 || ascii[at] > 0x7f ? 'x' : ascii[at];
    }
    return new String(ascii);
  }

  Node read() {
    return readAs(text);
  }

  /** The nodes have the text itself, and the structure of a stand-in of the same length. */
  Node readAs(String standIn) {
    try (TSParser parser = new TSParser()) {
      parser.setLanguage(grammar);
      try (TSTree tree = parser.parseString(null, ascii(standIn));
          TSTreeCursor cursor = new TSTreeCursor(tree.getRootNode())) {
        return copy(cursor, null, 0);
      }
    }
  }

  /** Whether the tree that was read goes deeper than its copy. */
  boolean isCut() {
    return isCut;
  }

  private Node copy(TSTreeCursor cursor, @Nullable Node parent, int depth) {
    TSNode at = cursor.currentNode();
    int start = at.getStartByte();
    int end = at.getEndByte();
    Kind kind =
        kinds.computeIfAbsent(at.getSymbol(), _ -> new Kind(at.getType().intern(), at.isNamed()));
    String role =
        roles.computeIfAbsent(
            cursor.currentFieldId(), _ -> requireNonNullElse(cursor.currentFieldName(), ""));
    Node node =
        new Node(
            text,
            // The parser makes up what is missing, such as a closing bracket.
            start == end && at.isMissing() ? "ERROR" : kind.type(),
            role,
            kind.isNamed(),
            new Node.Span(start, end, line(start), line(Math.max(start, end - 1))),
            parent);
    if (depth < DEEPEST && cursor.gotoFirstChild()) {
      do {
        copy(cursor, node, depth + 1);
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
    } else if (depth == DEEPEST) {
      isCut |= at.getChildCount() > 0;
    }
    node.close();
    return node;
  }

  private int line(int offset) {
    int found = Arrays.binarySearch(lineFeeds, offset);
    return found >= 0 ? found + 1 : -found;
  }
}
