package dev.assay.verify;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** How enum constants are spelled in evidence: {@code NOT_RUN} is {@code not_run}. */
public final class Words {
  private Words() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** The constant as it is said to a person: {@code not run}. */
  public static String spoken(Enum<?> constant) {
    return of(constant).replace('_', ' ');
  }

  public static <E extends Enum<E>> Optional<E> find(Class<E> type, String word) {
    return Arrays.stream(type.getEnumConstants()).filter(each -> of(each).equals(word)).findAny();
  }

  static <E extends Enum<E>> E parse(Class<E> type, String word) {
    return find(type, word)
        .orElseThrow(() -> new DamageException(word + " is no " + type.getSimpleName()));
  }

  /** A number with its noun: {@code 1 test}, {@code 2 tests}. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** The first few items, and how many more there are. */
  public static String some(Collection<String> items) {
    int shown = 0;
    int length = 0;
    for (String item : items) {
      length += item.length();
      if (shown == 5 || (shown > 0 && length > 200)) {
        break;
      }
      shown++;
    }
    String first = items.stream().limit(shown).collect(joining(", "));
    return items.size() > shown ? first + " and " + (items.size() - shown) + " more" : first;
  }
}
