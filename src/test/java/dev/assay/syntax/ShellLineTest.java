package dev.assay.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls\n\\curl x",
        "ls \\ #; curl x",
        "ls\n\n\\curl",
        "cu''\\rl x",
        "ls ==\ncurl x",
        "echo == a ==; curl x"
      })
  void anEscapeHidesNoProgram(String command) {
    assertThat(ShellLine.parse(command).parts())
        .extracting(ShellLine.Part::program)
        .contains("curl");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls =~ a(;curl x)",
        "ls ==  \\\n\ncurl x",
        "ls a``\ncurl x",
        "ls; CI=1 ``curl",
        "ls\n\\\ncurl x",
        "ls\n\\'x",
        "!''ls",
        "ls; {}"
      })
  void whatTheGrammarMisreadsIsOpaque(String command) {
    assertThat(ShellLine.parse(command).clarity()).isEqualTo(ShellLine.Clarity.OPAQUE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls \\\n  -l \\\n  a\\ b",
        "echo 'it'\\''s\ntwo lines' \"a\n\\$b\"",
        "echo == one ==; ls",
        "echo === one ===\nls",
        "test \"$a\" == b && ls",
        "if ! ls; then\n  { ls; }\nfi",
        "a=$(ls\nls) b=(1\n2)\nls",
        "find . \\( -name '*.c' \\) -exec wc {} \\;",
        "[[ $a =~ ^(a)\\.b\\ c$ ]] && echo \"${a}\\n\"",
        "ls |\n  wc &&\n  ls >a 2>&1\nls",
        "cat >a <<'END'\n\\section{a}\nEND\nls",
        "cat <<\\END | wc\n$a\nEND"
      })
  void ordinaryCommandsAreNotOpaque(String command) {
    assertThat(ShellLine.parse(command).clarity()).isNotEqualTo(ShellLine.Clarity.OPAQUE);
  }
}
