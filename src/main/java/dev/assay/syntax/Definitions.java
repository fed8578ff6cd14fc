package dev.assay.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.verify.Words;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.treesitter.TSLanguage;
import org.treesitter.TSParser;
import org.treesitter.TSQuery;
import org.treesitter.TSQueryCapture;
import org.treesitter.TSQueryCursor;
import org.treesitter.TSQueryMatch;
import org.treesitter.TSTree;

/**
 * Finds the names that files define. The tree stays on the native side, which makes this several
 * times faster than a {@link Source}. Owned by one thread.
 */
public final class Definitions implements AutoCloseable {
  private record Grammar(TSLanguage language, TSQuery query) {}

  private final Table queries = Resources.toml(Definitions.class, "definitions.toml");
  private final Map<Language, Grammar> grammars = new EnumMap<>(Language.class);
  private final TSParser parser = new TSParser();

  /** In the order of the text, each once. */
  public List<String> in(Language language, byte[] bytes) {
    Grammar grammar = grammars.computeIfAbsent(language, this::load);
    Set<String> names = new LinkedHashSet<>();
    parser.setLanguage(grammar.language());
    try (TSTree tree = parser.parseString(null, TreeReader.ascii(new String(bytes, ISO_8859_1)));
        TSQueryCursor cursor = new TSQueryCursor()) {
      cursor.exec(grammar.query(), tree.getRootNode());
      for (TSQueryMatch match = new TSQueryMatch(); cursor.nextMatch(match); ) {
        for (TSQueryCapture capture : match.getCaptures()) {
          int start = capture.getNode().getStartByte();
          names.add(new String(bytes, start, capture.getNode().getEndByte() - start, UTF_8));
        }
      }
    }
    names.removeIf(name -> name.isEmpty() || name.chars().anyMatch(Character::isWhitespace));
    return List.copyOf(names);
  }

  private Grammar load(Language language) {
    TSLanguage grammar = language.grammar();
    String query =
        switch (language) {
          case TYPESCRIPT, TSX -> queries.text("javascript") + queries.text("typescript");
          case JAVA, PYTHON, JAVASCRIPT, GO, RUST -> queries.text(Words.of(language));
        };
    return new Grammar(grammar, new TSQuery(grammar, query));
  }

  @Override
  public void close() {
    grammars.values().forEach(grammar -> grammar.query().close());
    parser.close();
  }
}
