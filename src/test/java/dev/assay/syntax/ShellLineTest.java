package dev.assay.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellLineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          'echo ' | a             | 199990 | 200000
          ''      | 'eval '       | 4      | 5
          ''      | 'sh -c ls; '  | 100    | 101
          'env '  | 'a '          | 998    | 999
          ''      | 'ls && '      | 390    | 400
          """)
  void aCommandPastALimitIsOpaque(String start, String piece, int within, int past) {
    assertThat(ShellLine.parse(start + piece.repeat(within) + "ls").clarity())
        .isEqualTo(ShellLine.Clarity.PLAIN);
    assertThat(ShellLine.parse(start + piece.repeat(past) + "ls").clarity())
        .isEqualTo(ShellLine.Clarity.OPAQUE);
  }
}
