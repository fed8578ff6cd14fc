package dev.assay.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.treesitter.TreeSitterBash;

/**
 * A shell command, taken apart into every simple command that it would run.
 *
 * @param variables the names that it assigns to
 * @param outputs the files that it redirects into
 */
public record ShellLine(
    List<Part> parts, Set<String> variables, List<String> outputs, Clarity clarity) {
  private static final int LONGEST = 200_000;
  private static final int DEEPEST_SCRIPT = 4;
  private static final int MOST_SCRIPTS = 100;
  private static final int MOST_WRAPPED_WORDS = 1000;
  private static final Set<String> PLAIN_NODES =
      Set.of(
          "program",
          "list",
          "pipeline",
          "command",
          "command_name",
          "redirected_statement",
          "subshell",
          "compound_statement",
          "negated_command",
          "word",
          "number",
          "string",
          "string_content",
          "raw_string",
          "concatenation",
          "file_redirect",
          "file_descriptor",
          "simple_expansion",
          "variable_name",
          "special_variable_name",
          "command_substitution",
          "process_substitution",
          "comment",
          "variable_assignment",
          "for_statement",
          "do_group",
          "if_statement",
          "else_clause");
  private static final Pattern HARMLESS_REDIRECT =
      Pattern.compile("(?s)(\\d?>>?|&>>?) ?/dev/null|\\d?>&\\d|< ?(?!/|.*\\.\\.)[\\w./-]+");
  // Bash and the grammar may disagree on where words and commands end around these.
  private static final Pattern DOUBTFUL =
      Pattern.compile("(?s)[^\\s]\\\\\n|`.*\\\\|[\\x00-\\x08\\x0b-\\x1f]|\\$\\[");
  private static final String SHELLS = "(ba|z|da|k|fi)?sh";
  private static final Pattern RUNS_A_SCRIPT =
      Pattern.compile(SHELLS + "|eval|watch|su|script|env|trap|flock");
  private static final Pattern RUNS_ITS_ARGUMENTS =
      Pattern.compile(
          "env|sudo|doas|nohup|time|timeout|nice|ionice|xargs|command|builtin|exec|stdbuf|setsid|find|watch|flock"
              + "|strace|busybox|npx|uv|poetry|pipenv|bundle|parallel|unbuffer|chronic|taskset|caffeinate|coproc");

  /** How far the parts tell what it does. */
  public enum Clarity {
    /** It runs them, and does nothing else. */
    PLAIN,
    /** It also writes a file, or uses more of the shell than is judged. */
    INVOLVED,
    /** It does not parse, or works out a program's name as it goes. */
    OPAQUE
  }

  /**
   * One simple command, with its quoting taken off.
   *
   * @param isLiteral whether the shell would expand none of its words
   */
  public record Part(List<String> words, boolean isLiteral) {
    /** The name of its program, without the folder. */
    public String program() {
      return words.getFirst().substring(words.getFirst().lastIndexOf('/') + 1);
    }

    public List<String> arguments() {
      return words.subList(1, words.size());
    }

    /** Whether it runs whatever its arguments say, as a wrapper or a shell does. */
    public boolean runsOthers() {
      return RUNS_ITS_ARGUMENTS.matcher(program()).matches()
          || RUNS_A_SCRIPT.matcher(program()).matches();
    }

    /**
     * Itself, and each command that it may run as a wrapper, such as {@code env} or {@code xargs}.
     */
    public Stream<Part> spellings() {
      return IntStream.range(
              0,
              RUNS_ITS_ARGUMENTS.matcher(program()).matches()
                  ? Math.min(words.size(), MOST_WRAPPED_WORDS)
                  : 1)
          .mapToObj(from -> new Part(words.subList(from, words.size()), isLiteral));
    }
  }

  public static ShellLine parse(String command) {
    return parse(command, 0, new AtomicInteger(MOST_SCRIPTS));
  }

  private static ShellLine parse(String command, int depth, AtomicInteger scriptsLeft) {
    if (command.length() > LONGEST || depth > DEEPEST_SCRIPT || scriptsLeft.getAndDecrement() < 0) {
      return new ShellLine(List.of(), Set.of(), List.of(), Clarity.OPAQUE);
    }
    String bytes = new String(command.getBytes(UTF_8), ISO_8859_1);
    TreeReader reader = new TreeReader(new TreeSitterBash(), bytes);
    Node root = reader.readAs(ShellGrammar.standIn(bytes));
    List<Part> parts = new ArrayList<>();
    Set<String> variables = new HashSet<>();
    List<String> outputs = new ArrayList<>();
    Set<Clarity> found =
        EnumSet.of(DOUBTFUL.matcher(command).find() ? Clarity.INVOLVED : Clarity.PLAIN);
    for (Node node : root.all().toList()) {
      found.add(clarityOf(node));
      if (node.is("command") && node.part("name").isPresent()) {
        parts.add(partOf(node));
      } else if (node.is("variable_assignment", "for_statement") && !node.parts().isEmpty()) {
        variables.add(node.parts().getFirst().text());
      } else if (node.is("file_redirect") && node.text().matches("(?s)[\\d&]?>(?!&).*")) {
        node.parts().stream()
            .filter(part -> !part.is("file_descriptor"))
            .limit(1)
            .forEach(target -> outputs.add(unquoted(target)));
      }
    }
    if (reader.isCut()
        || parts.stream()
            .anyMatch(part -> part.runsOthers() && part.words().size() > MOST_WRAPPED_WORDS)) {
      // Some of what it runs has not been looked at.
      found.add(Clarity.OPAQUE);
    }
    if (parts.stream()
        .flatMap(Part::spellings)
        .anyMatch(part ->
            part.program().matches(SHELLS)
                && part.arguments().stream().allMatch(word -> word.matches("-[a-z]*")))) {
      // A shell with no script reads one from its input.
      found.add(Clarity.OPAQUE);
    }
    List<String> scripts = new ArrayList<>(scriptsIn(parts));
    if (command.matches("(?s).*\\S\\\\\n.*")) {
      scripts.add(command.replace("\\\n", ""));
    }
    for (String script : scripts) {
      ShellLine inner = parse(script, depth + 1, scriptsLeft);
      parts.addAll(inner.parts);
      variables.addAll(inner.variables);
      outputs.addAll(inner.outputs);
      found.add(inner.clarity);
    }
    return new ShellLine(
        List.copyOf(parts), Set.copyOf(variables), List.copyOf(outputs), Collections.max(found));
  }

  private static Clarity clarityOf(Node node) {
    if (node.is("ERROR")
        || ShellGrammar.misreads(node)
        || (node.text().isEmpty() && !node.is("program", "heredoc_body"))
        || (node.is("command_name") && node.text().matches("(?s).*[$`{*?][^/]*"))) {
      return Clarity.OPAQUE;
    }
    boolean isPlain =
        node.is("file_redirect")
            ? HARMLESS_REDIRECT.matcher(node.text()).matches()
            : !node.isNamed() || PLAIN_NODES.contains(node.type());
    return isPlain ? Clarity.PLAIN : Clarity.INVOLVED;
  }

  private static Part partOf(Node command) {
    // The grammar gives a redirection all the words that follow it, though only one is its own.
    Stream<Node> late =
        command
            .ancestors()
            .filter(above ->
                above.is("redirected_statement")
                    && above.parts().getFirst().span().end() == command.span().end())
            .flatMap(above -> above.parts().stream())
            .filter(part -> part.is("file_redirect"))
            .flatMap(redirect ->
                redirect.parts().stream().filter(part -> !part.is("file_descriptor")).skip(1));
    List<Node> words =
        Stream.concat(
                command.parts().stream()
                    .filter(part ->
                        !part.is("variable_assignment") && !part.type().endsWith("redirect")),
                late)
            .toList();
    return new Part(
        words.stream().map(ShellLine::unquoted).toList(),
        words.stream()
            .flatMap(Node::all)
            .noneMatch(node ->
                node.type().matches(".*(expansion|substitution|expression)")
                    || (node.is("word") && node.text().matches("(?s).*[*?\\[{].*"))));
  }

  private static String unquoted(Node word) {
    String text = new String(word.text().getBytes(ISO_8859_1), UTF_8);
    return switch (word.type()) {
      case "command_name", "concatenation" ->
          word.children().stream().map(ShellLine::unquoted).collect(joining());
      case "raw_string", "ansi_c_string" -> text.replaceAll("^\\$?'|'$", "");
      case "string" -> text.replaceAll("^\"|\"$", "").replaceAll("\\\\([\"\\\\$`])", "$1");
      default -> text.replaceAll("(?s)\\\\(.)", "$1");
    };
  }

  /** What is handed to another shell as text, as with {@code sh -c} and {@code eval}. */
  private static List<String> scriptsIn(List<Part> parts) {
    return parts.stream()
        .flatMap(Part::spellings)
        .filter(part -> RUNS_A_SCRIPT.matcher(part.program()).matches())
        .flatMap(ShellLine::scriptsOf)
        .limit(MOST_SCRIPTS + 1)
        .toList();
  }

  private static Stream<String> scriptsOf(Part part) {
    List<String> arguments = part.arguments();
    if (part.program().equals("eval")) {
      return Stream.of(String.join(" ", arguments));
    }
    boolean takesAScript =
        part.program().endsWith("sh")
            && arguments.stream().anyMatch(word -> word.matches("-\\w*c"));
    return arguments.stream()
        .filter(
            word -> takesAScript ? !word.startsWith("-") : word.matches("(?s)(?!\\w+=).*[\\s;].*"));
  }
}
