package dev.assay.syntax;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A piece of a parsed file. It does not change once the file has been read. */
public final class Node {
  private static final Set<String> FUNCTIONS =
      Set.of(
          "method_declaration",
          "constructor_declaration",
          "compact_constructor_declaration",
          "lambda_expression",
          "function_definition",
          "lambda",
          "function_declaration",
          "generator_function_declaration",
          "function_expression",
          "generator_function",
          "arrow_function",
          "method_definition",
          "func_literal",
          "function_item",
          "closure_expression");
  private static final Set<String> BLOCKS =
      Set.of("block", "constructor_body", "statement_block", "statement_list");
  private static final Set<String> CALLS =
      Set.of("method_invocation", "call", "call_expression", "macro_invocation");

  /** Where a node lies: offsets in bytes, and lines counted from 1. */
  public record Span(int start, int end, int line, int lastLine) {}

  private final String source;
  private final String type;
  private final String role;
  private final boolean named;
  private final Span span;
  private final @Nullable Node parent;
  private final List<Node> children = new ArrayList<>(0);
  // The whole file's nodes in the order of the text, of which this one and those below it are a
  // run.
  private final List<Node> order;
  private final int first;
  private int end;
  private List<Node> parts = List.of();

  Node(String source, String type, String role, boolean named, Span span, @Nullable Node parent) {
    this.source = source;
    this.type = type;
    this.role = role;
    this.named = named;
    this.span = span;
    this.parent = parent;
    this.order = parent == null ? new ArrayList<>() : parent.order;
    this.first = order.size();
    order.add(this);
    if (parent != null) {
      parent.children.add(this);
    }
  }

  /** Says that all below it has been read. */
  void close() {
    end = order.size();
    parts =
        children.isEmpty()
            ? parts
            : children.stream().filter(child -> child.named && !child.isComment()).toList();
  }

  /** The grammar's name for it; for punctuation and keywords, their text. */
  public String type() {
    return type;
  }

  /** Whether it is more than punctuation or a keyword. */
  boolean isNamed() {
    return named;
  }

  public Span span() {
    return span;
  }

  public int line() {
    return span.line();
  }

  /** Its bytes, one character for each. */
  public String text() {
    return source.substring(span.start(), span.end());
  }

  public boolean is(String... types) {
    for (String each : types) {
      if (each.equals(type)) {
        return true;
      }
    }
    return false;
  }

  public Optional<Node> parent() {
    return Optional.ofNullable(parent);
  }

  /** Its parent, that one's parent, and so on. */
  public Stream<Node> ancestors() {
    List<Node> ancestors = new ArrayList<>();
    for (Node above = parent; above != null; above = above.parent) {
      ancestors.add(above);
    }
    return ancestors.stream();
  }

  /** All its children, punctuation and comments included. */
  public List<Node> children() {
    return Collections.unmodifiableList(children);
  }

  /** The children that are neither punctuation nor comments. */
  public List<Node> parts() {
    return parts;
  }

  /** The child that the grammar gives this role, such as {@code body} or {@code condition}. */
  public Optional<Node> part(String wanted) {
    return children.stream().filter(child -> child.role.equals(wanted)).findFirst();
  }

  /** Itself and all below it, in the order of the text. */
  public Stream<Node> all() {
    return order.subList(first, end).stream();
  }

  /** As {@link #all}, but leaves out each node that fails the test, with all below it. */
  public Stream<Node> all(Predicate<Node> wanted) {
    List<Node> found = new ArrayList<>();
    for (int at = first; at < end; ) {
      Node node = order.get(at);
      if (wanted.test(node)) {
        found.add(node);
        at++;
      } else {
        at = node.end;
      }
    }
    return found.stream();
  }

  /** A comment, or a string that stands alone as Python's documentation does. */
  public boolean isComment() {
    return type.endsWith("comment")
        || (type.equals("expression_statement")
            && children.size() == 1
            && children.getFirst().is("string")
            && !text().contains("use strict"));
  }

  public boolean isFunction() {
    return named && FUNCTIONS.contains(type);
  }

  public boolean isCall() {
    return CALLS.contains(type);
  }

  public boolean isForLoop() {
    return is("for_statement", "for_in_statement", "enhanced_for_statement", "for_expression");
  }

  public boolean isBlock() {
    return BLOCKS.contains(type);
  }

  /** Whether it is one of the steps of a function. */
  public boolean isStatement() {
    return named
        && parent != null
        && parent.isBlock()
        && !isBlock()
        && !isComment()
        && ancestors().anyMatch(Node::isFunction);
  }

  /** What a call calls, as written: {@code assert.equal}. */
  public String callee() {
    int stop =
        children.stream()
            .filter(child -> child.role.equals("arguments") || child.is("token_tree"))
            .findFirst()
            .map(arguments -> arguments.span.start())
            .orElse(span.end());
    return source.substring(span.start(), stop).strip();
  }

  /** The last name in what a call calls: {@code equal}. */
  public String calledName() {
    Node target = part("name").or(() -> part("function")).or(() -> part("macro")).orElse(this);
    while (!target.parts().isEmpty() && !target.isCall()) {
      target = target.is("generic_function") ? target.parts().getFirst() : target.parts().getLast();
    }
    return target.isCall() ? "" : target.text();
  }

  /** The arguments of a call. One of a Rust macro that is more than a token stands as its last. */
  public List<Node> arguments() {
    Optional<Node> tokens = children.stream().filter(child -> child.is("token_tree")).findFirst();
    if (tokens.isEmpty()) {
      return part("arguments").map(Node::parts).orElse(List.of());
    }
    List<Node> all = tokens.get().children;
    return IntStream.range(1, all.size() - 1)
        .filter(at -> !all.get(at).is(",") && (at == all.size() - 2 || all.get(at + 1).is(",")))
        .mapToObj(all::get)
        .toList();
  }

  /** The steps directly in a function or block. */
  public List<Node> steps() {
    Node body = isBlock() ? this : part("body").orElse(this);
    if (!body.isBlock()) {
      return body == this ? List.of() : List.of(body);
    }
    return body.parts().stream()
        .flatMap(step -> step.is("statement_list") ? step.parts().stream() : Stream.of(step))
        .toList();
  }

  /** The name that a function, class or variable is declared under; empty if it has none. */
  public String name() {
    return part("name")
        .or(() ->
            parent()
                .filter(_ -> isFunction())
                .filter(holder -> holder.is("variable_declarator", "pair", "assignment_expression"))
                .flatMap(holder ->
                    holder.parts().getFirst().all().filter(Node::isName).reduce((_, last) -> last)))
        .map(Node::text)
        .orElse("");
  }

  public boolean isName() {
    return children.isEmpty() && (type.endsWith("identifier") || type.equals("identifier_pattern"));
  }

  /** Every name in it. */
  public Set<String> names() {
    return all().filter(Node::isName).map(Node::text).collect(toSet());
  }

  public boolean isImport() {
    return is("import_statement", "import_from_statement", "import_declaration", "use_declaration")
        || (is("lexical_declaration", "variable_declaration")
            && all().anyMatch(node -> node.isCall() && node.callee().equals("require")));
  }

  /** Whether compiling erases it, so that no test could run it. */
  public boolean isOnlyATypeScriptType() {
    Node declared = is("export_statement") ? part("declaration").orElse(this) : this;
    return declared.is("type_alias_declaration", "ambient_declaration")
        || declared
            .part("body")
            .filter(body ->
                body.is("interface_body")
                    && declared.all().noneMatch(Node::isFunction)
                    && declared.all().noneMatch(each -> each.is("constant_declaration")))
            .isPresent()
        || (is("import_statement", "export_statement")
            && children.size() > 1
            && children.get(1).is("type"));
  }

  public boolean isAssignment() {
    return is("assignment", "assignment_expression", "assignment_statement");
  }

  /** Whether it assigns or declares a variable: the first part names it, the last is its value. */
  public boolean bindsVariable() {
    return parts().size() >= 2
        && (isAssignment()
            || is(
                "variable_declarator",
                "short_var_declaration",
                "var_spec",
                "const_spec",
                "let_declaration",
                "const_item"));
  }

  /** Whether it picks a member of something, as {@code a.b} and {@code a[b]} do. */
  public boolean isMember() {
    return is(
        "attribute",
        "member_expression",
        "subscript_expression",
        "field_access",
        "selector_expression");
  }

  /** Whether it spans any of these lines. */
  public boolean isOn(NavigableSet<Integer> lines) {
    Integer next = lines.ceiling(span.line());
    return next != null && next <= span.lastLine();
  }

  public boolean holds(Node other) {
    return span.start() <= other.span.start() && other.span.end() <= span.end();
  }

  /** The operator of an expression with two sides; empty for anything else. */
  public String operator() {
    return is("binary_expression", "binary_operator", "boolean_operator", "comparison_operator")
            && parts().size() == 2
        ? children.stream().filter(child -> !child.named).map(Node::type).collect(joining(" "))
        : "";
  }

  /** Itself, less any parentheses or statement around an expression. */
  public Node bare() {
    return is(
                "parenthesized_expression",
                "expression_statement",
                "expression_list",
                "await_expression",
                "await")
            && parts().size() == 1
        ? parts().getFirst().bare()
        : this;
  }

  /**
   * The code with its structure, free of layout and comments, for telling whether two are alike.
   */
  public String shape() {
    StringBuilder shape = new StringBuilder();
    shape(shape);
    return shape.toString();
  }

  private void shape(StringBuilder shape) {
    if (isComment() || (is(",", ";") && parent != null && !parent.is("tuple", "for_statement"))) {
      return;
    } else if (children.isEmpty() || type.contains("string")) {
      shape.append(type.equals("string") ? text().replace('\'', '"') : text()).append(' ');
      return;
    }
    shape.append(isBlock() ? "{ " : "");
    children.forEach(child -> child.shape(shape));
    shape.append(isBlock() ? "} " : "");
  }
}
