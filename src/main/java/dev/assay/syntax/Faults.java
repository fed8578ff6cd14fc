package dev.assay.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** Makes copies of a file that any test which runs it must reject. */
public final class Faults {
  /**
   * What a planted fault says. It is written in two parts, so no compiler's echo can pass for it.
   */
  public static final String MARK = "planted-fault";

  private Faults() {}

  /** A copy that builds, but throws on reaching any of these statements. */
  public static byte[] throwingAt(Source source, List<Node> statements) {
    StringBuilder text = new StringBuilder(source.text());
    for (Node statement : statements.reversed()) {
      // Nothing may come before a constructor's call to another, so there the fault follows it.
      int at =
          statement.is("explicit_constructor_invocation")
              ? statement.span().end()
              : statement.span().start();
      String indent = text.substring(text.lastIndexOf("\n", at - 1) + 1, at);
      text.insert(
          at,
          switch (source.language()) {
            case JAVA -> "if (true) { throw new java.lang.Error(\"planted\" + \"-fault\"); } ";
            case PYTHON ->
                "raise AssertionError('planted' + '-fault')"
                    + (indent.isBlank() ? "\n" + indent : "; ");
            case JAVASCRIPT, TYPESCRIPT, TSX ->
                "if ([0].length) throw new Error(\"planted\" + \"-fault\"); ";
            case GO -> "if true { panic(\"planted\" + \"-fault\") }; ";
            case RUST -> "if true { panic!(concat!(\"planted\", \"-fault\")); } ";
          });
    }
    return text.toString().getBytes(ISO_8859_1);
  }

  /** Content that no language will load. */
  public static byte[] unloadable() {
    return ") } ] broken on purpose ( { [ '\"\n".getBytes(UTF_8);
  }
}
