package dev.assay.tool.research;

import static java.util.stream.Collectors.joining;

import dev.assay.tool.Arguments;
import dev.assay.tool.ToolException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Pattern;

/** What is searched for. {@code limit} holds for each kind of thing; {@code days} is the window. */
record Query(String words, int limit, Optional<Integer> days, LocalDate today) {
  /** GitHub takes no longer one. */
  private static final int LONGEST = 256;

  private static final Pattern TERM = Pattern.compile("\"[^\"]+\"|\\S+");

  static Query of(Arguments arguments) throws ToolException {
    String words = arguments.text("query").strip().replaceAll("\\s+", " ");
    if (terms(words).isEmpty()) {
      throw new ToolException("The query has no word to search for.");
    } else if (words.length() > LONGEST) {
      throw new ToolException(
          "The query is over " + LONGEST + " characters long; give a few keywords.");
    }
    return new Query(
        words,
        count(arguments, "limit", 50).orElse(5),
        count(arguments, "recent_days", 3650),
        LocalDate.now(ZoneOffset.UTC));
  }

  private static Optional<Integer> count(Arguments arguments, String name, int most)
      throws ToolException {
    if (!arguments.node().hasNonNull(name)) {
      return Optional.empty();
    } else if (arguments.number(name) < 1 || arguments.number(name) > most) {
      throw new ToolException("The argument " + name + " must be from 1 to " + most + ".");
    }
    return Optional.of(arguments.number(name));
  }

  /** Each word or phrase is quoted, so that none is taken for one of arXiv's operators. */
  private static String terms(String words) {
    return TERM.matcher(words)
        .results()
        .map(term -> term.group().replaceAll("[^\\p{L}\\p{M}\\p{N}.-]+", " ").strip())
        .filter(term -> term.codePoints().anyMatch(Character::isLetterOrDigit))
        .map(term -> "all:\"" + term + "\"")
        .collect(joining(" AND "));
  }

  private LocalDate since() {
    return today.minusDays(days.orElse(0));
  }

  /** Whether an ISO date lies before the window. An empty one is not known to. */
  boolean isTooOld(String date) {
    return days.isPresent() && !date.isEmpty() && date.compareTo(since().toString()) < 0;
  }

  /** What stands for a name in {@code sources.toml}. */
  String value(String name) {
    return switch (name) {
      case "words" -> words;
      case "terms" -> terms(words);
      case "limit" -> String.valueOf(limit);
      case "since" -> since().toString();
      case "since_digits" -> since().format(DateTimeFormatter.BASIC_ISO_DATE);
      case "today_digits" -> today.format(DateTimeFormatter.BASIC_ISO_DATE);
      default -> throw new IllegalArgumentException(name);
    };
  }
}
