package dev.assay.syntax;

import java.util.Optional;
import org.treesitter.TSLanguage;
import org.treesitter.TreeSitterGo;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterPython;
import org.treesitter.TreeSitterRust;
import org.treesitter.TreeSitterTsx;
import org.treesitter.TreeSitterTypescript;

/** The languages that can be parsed. A grammar's native code is loaded on its first use. */
public enum Language {
  JAVA,
  PYTHON,
  JAVASCRIPT,
  TYPESCRIPT,
  TSX,
  GO,
  RUST;

  public static Optional<Language> of(String path) {
    return Optional.ofNullable(
        switch (path.substring(path.lastIndexOf('.') + 1)) {
          case "java" -> JAVA;
          case "py" -> PYTHON;
          case "js", "mjs", "cjs", "jsx" -> JAVASCRIPT;
          case "ts", "mts", "cts" -> TYPESCRIPT;
          case "tsx" -> TSX;
          case "go" -> GO;
          case "rs" -> RUST;
          default -> null;
        });
  }

  TSLanguage grammar() {
    return switch (this) {
      case JAVA -> new TreeSitterJava();
      case PYTHON -> new TreeSitterPython();
      case JAVASCRIPT -> new TreeSitterJavascript();
      case TYPESCRIPT -> new TreeSitterTypescript();
      case TSX -> new TreeSitterTsx();
      case GO -> new TreeSitterGo();
      case RUST -> new TreeSitterRust();
    };
  }
}
