package dev.assay.gate.check;

import dev.assay.syntax.Mutants;
import dev.assay.syntax.Node;
import dev.assay.syntax.Rewrite;
import dev.assay.syntax.Source;
import java.util.List;

/** One small change to one file. */
record Mutant(String path, Source source, Rewrite rewrite) {
  static List<Mutant> within(String path, Source source, Node code) {
    return Mutants.within(source.language(), code).stream()
        .map(rewrite -> new Mutant(path, source, rewrite))
        .toList();
  }

  String describe() {
    return path + ":" + rewrite.at().line() + " (" + rewrite.describe() + ")";
  }
}
