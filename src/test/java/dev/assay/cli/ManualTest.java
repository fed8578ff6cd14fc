package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.assay.syntax.ShellLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the manual points at exists: its links, its tests and its commands. */
class ManualTest {
  static Stream<Path> pages() throws IOException {
    try (Stream<Path> manual = Files.list(Path.of("docs"))) {
      return Stream.concat(
          Stream.of(Path.of("README.md"), Path.of("fuzz/README.md")),
          manual.filter(file -> file.toString().endsWith(".md")))
          .toList()
          .stream();
    }
  }

  private static List<String> found(String pattern, Path page) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Files.readString(page))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAPageAndItsHeading(Path page) throws IOException {
    for (String link : found("]\\((?!https?:)([^)\\s]+)\\)", page)) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
      assertThat(target).exists();
      if (parts.length == 2) {
        assertThat(found("(?m)^#+ (.+)", target))
            .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
            .map(title -> title.replace(' ', '-'))
            .as(link)
            .contains(parts[1]);
      }
    }
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(found("(?m)^\\| \\[.*]\\((docs/.+?)\\)", Path.of("README.md")))
        .containsExactlyInAnyOrderElementsOf(
            pages().filter(page -> page.startsWith("docs")).map(Path::toString).toList());
  }

  @Test
  void everyPromiseNamesATestThatExists() throws IOException {
    List<String> tests = found("`(\\w+\\.\\w+)` \\|\n", Path.of("docs/security.md"));
    assertThat(tests).isNotEmpty();
    for (String test : tests) {
      String[] parts = test.split("\\.", 2);
      try (Stream<Path> files = Files.walk(Path.of("src/test/java"))) {
        assertThat(files.filter(file -> file.endsWith(parts[0] + ".java")))
            .as(test)
            .anySatisfy(file -> assertThat(file).content().contains("void " + parts[1] + "("));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyCommandLineIsOneThatAssayTakes(Path page) throws IOException {
    for (String script : found("(?s)```sh\n(.*?)```", page)) {
      assertThat(ShellLine.parse(script).parts())
          .filteredOn(part -> part.program().equals("assay"))
          .map(part -> part.words().subList(1, part.words().size()))
          .allSatisfy(words -> assertThatNoException().isThrownBy(() -> Args.parse(words)));
    }
  }
}
