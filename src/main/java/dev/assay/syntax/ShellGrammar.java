package dev.assay.syntax;

import java.util.regex.Pattern;

/** Where the grammar ends words and commands elsewhere than bash does, which could hide one. */
final class ShellGrammar {
  // The grammar has an operand follow these in any command, and takes the next command for it.
  private static final Pattern LAST_OPERATOR = Pattern.compile("(?<=[ \t])=[=~](?=[ \t]*+[;&|\n])");

  private ShellGrammar() {}

  /**
   * The command with plain characters for each escape that the grammar gets wrong. It joins a line
   * that starts with one to the command before, ends a word at one that follows a quote, and takes
   * an escaped blank for a gap, after which # would start a comment.
   */
  static String standIn(String command) {
    StringBuilder shown = new StringBuilder(command);
    for (int at = command.indexOf('\\');
        at >= 0 && at + 1 < command.length();
        at = command.indexOf('\\', at + 2)) {
      char before = at == 0 ? ' ' : command.charAt(at - 1);
      char escaped = command.charAt(at + 1);
      // Before a single quote the backslash may be the last character of a string.
      if (escaped != '\''
          && escaped != '\n'
          && (escaped == ' ' || escaped == '\t' || "\n'\"`)}".indexOf(before) >= 0)) {
        shown.replace(at, at + 2, "%%");
      }
    }
    return LAST_OPERATOR.matcher(shown).replaceAll("%%");
  }

  /** Whether bash would not take the node's text for what the grammar says that it is. */
  static boolean misreads(Node node) {
    return switch (node.type()) {
      case "negated_command", "compound_statement" -> node.text().matches("(?s)[!{][^\\s(].*");
      // It joins what stands on either side of this, across blanks and lines.
      case "``" -> true;
      case "regex" -> node.parent().filter(parent -> parent.is("command")).isPresent();
      case "command",
          "concatenation",
          "word",
          "variable_name",
          "simple_expansion",
          "variable_assignment",
          "file_redirect" ->
          runsOverALine(node);
      default -> false;
    };
  }

  /** Whether a line ends in it, outside its children and with no backslash. */
  private static boolean runsOverALine(Node node) {
    String text = node.text();
    int from = 0;
    // A line of assignments is joined to the next command too, which hides nothing.
    boolean followsAnAssignment = false;
    for (Node child : node.children()) {
      String gap = text.substring(from, child.span().start() - node.span().start());
      if (endsALine(gap) && !followsAnAssignment) {
        return true;
      }
      followsAnAssignment = child.is("variable_assignment");
      from = child.span().end() - node.span().start();
    }
    return endsALine(text.substring(from));
  }

  private static boolean endsALine(String text) {
    return text.replace("\\\n", "").contains("\n");
  }
}
