package dev.assay.gate;

import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The half of the corpus that needs a compiler, as a class of its own so that both run at once. */
class CompiledCorpusTest extends CorpusTest {
  static Stream<Arguments> cases() {
    return casesOf("go", "cargo", "maven", "gradle", "mixed");
  }
}
