package dev.assay.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.exec.Cancellation;
import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Narrows a search with ripgrep, where it is installed. It only proposes files: Assay's own rules
 * still decide which count and which lines match, so the result is the same with it and without.
 */
public record Ripgrep(Programs programs, Path root, Cancellation cancellation) {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(60);

  // What ripgrep would take, and read otherwise than Java does.
  private static final Pattern DIALECT =
      Pattern.compile(
          "\\\\[<>WDSBv]|\\[:|--[^\\[]*]|~~|[*+?}]\\+|\\(\\?[a-z]*[uUx]|[^\\x00-\\x7f].*\\\\b|\\\\b.*[^\\x00-\\x7f]");

  /**
   * The files below {@code start} that may have a match, or with no pattern all; nothing if ripgrep
   * cannot tell.
   */
  Optional<List<String>> files(String start, Optional<String> pattern, List<String> skipped)
      throws IOException {
    if (programs.find("rg").isEmpty()
        || pattern.filter(DIALECT.asPredicate()).isPresent()
        || pattern.orElse("").contains("\0")) {
      return Optional.empty();
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                "rg",
                "--no-config",
                "--no-ignore",
                "--hidden",
                "--null",
                "--no-messages",
                "--ignore-file",
                "/dev/stdin"));
    command.addAll(
        pattern
            .map(regex ->
                List.of(
                    "--files-with-matches",
                    "--crlf",
                    "--regexp",
                    regex,
                    "--regexp",
                    asBytes(regex)))
            .orElse(List.of("--files")));
    command.addAll(List.of("--", "./" + start));
    Programs.Printed printed =
        Programs.run(
            programs.builder(command).directory(root.toFile()),
            String.join("\n", skipped).getBytes(UTF_8),
            TIME_LIMIT,
            cancellation);
    if (printed.exitCode() > 2 || !printed.errors().isEmpty()) {
      return Optional.empty();
    }
    List<String> files = new ArrayList<>();
    for (String path : printed.text().split("\0", -1)) {
      if (path.startsWith("./")) {
        files.add(path.substring(2));
      }
    }
    return Optional.of(files);
  }

  /** Where a pattern takes any character, Java takes a byte that is no UTF-8 too. */
  private static String asBytes(String regex) {
    return regex.contains(".") || regex.contains("[^") ? "(?-u:" + regex + ")" : regex;
  }
}
