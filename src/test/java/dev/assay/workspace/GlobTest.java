package dev.assay.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class GlobTest {
  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of("a", "b.c", ".d", "é")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(parts -> String.join("/", parts));
  }

  @Provide
  Arbitrary<String> patterns() {
    return Arbitraries.of(
            "a", "b.c", "*.c", ".d", "**", "*", "?", "[ab]", "{a,b}.c", "{,x}a", "{*,a}", "é",
            "b\\.c")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(parts -> String.join("/", parts));
  }

  /**
   * Two empty groups at the start leave the meaning as it is, and hide all plain text from the
   * short cut.
   */
  @Property(seed = "7", tries = 2000)
  void theShortCutLosesNoMatch(
      @ForAll("patterns") String pattern,
      @ForAll("names") String path,
      @ForAll boolean isAnchored) {
    String start = isAnchored ? "./" : "";
    assertThat(Glob.of(List.of(start + pattern)).matches(path))
        .isEqualTo(Glob.of(List.of(start + "{}{}" + pattern)).matches(path));
  }

  @Test
  void aGroupCountsAsItsCostliestChoice() {
    assertThat(Glob.isWithinLimits("**/{" + "*.a,".repeat(100) + "b}")).isTrue();
    assertThat(Glob.isWithinLimits("{a,b}".repeat(8))).isTrue();
    assertThat(Glob.isWithinLimits("{a,b}".repeat(9))).isFalse();
    assertThat(Glob.isWithinLimits("{a," + "*a".repeat(9) + "}")).isFalse();
    assertThat(Glob.isWithinLimits("a".repeat(1001))).isFalse();
  }
}
