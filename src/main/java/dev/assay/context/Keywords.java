package dev.assay.context;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The words that a text is about, in a form in which prose and code can be compared. */
public final class Keywords {
  private static final Set<String> COMMON =
      Set.of(
          ("about add after all also an and any are as at be been but by can could do does for from"
               + " had has have how if in into is it its make me more my no not now of on one only"
               + " or our please should so some than that the their them then there these they this"
               + " to up us use was we were what when where which why will with would you your")
              .split(" ", -1));

  private Keywords() {}

  /** Its words without their endings, so that "parsing" meets "parseFiles". */
  public static Set<String> of(String text) {
    Set<String> stems = new LinkedHashSet<>();
    split(text, word -> stems.add(stem(word)));
    return stems;
  }

  /** Hands over each word in lower case. A change of case or an underscore ends one. */
  static void split(String text, Consumer<String> taker) {
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      boolean ends = at == text.length() || !Character.isLetterOrDigit(text.charAt(at));
      if (ends || startsAWord(text, at)) {
        String word = at - start > 1 ? text.substring(start, at).toLowerCase(Locale.ROOT) : "";
        if (!word.isEmpty() && !COMMON.contains(word)) {
          taker.accept(word);
        }
        start = ends ? at + 1 : at;
      }
    }
  }

  private static boolean startsAWord(String text, int at) {
    return at > 0
        && Character.isUpperCase(text.charAt(at))
        && (!Character.isUpperCase(text.charAt(at - 1))
            || (at + 1 < text.length() && Character.isLowerCase(text.charAt(at + 1))));
  }

  private static String stem(String word) {
    String single =
        word.endsWith("ies")
            ? word.substring(0, word.length() - 3) + "y"
            : word.endsWith("ss") ? word : without(word, "s");
    return without(without(without(single, "ing"), "ed"), "e");
  }

  private static String without(String word, String ending) {
    return word.length() >= ending.length() + 3 && word.endsWith(ending)
        ? word.substring(0, word.length() - ending.length())
        : word;
  }

  /**
   * The items that share a word with the request, best first. A word counts for more the rarer it
   * is.
   */
  public static <T> List<T> rank(String request, List<T> items, Function<T, String> text) {
    List<Set<String>> words = items.stream().map(text).map(Keywords::of).toList();
    double[] scores = new double[items.size()];
    for (String wanted : of(request)) {
      int[] holders =
          IntStream.range(0, items.size()).filter(at -> words.get(at).contains(wanted)).toArray();
      for (int at : holders) {
        scores[at] += rarity(holders.length, items.size());
      }
    }
    return IntStream.range(0, items.size())
        .filter(at -> scores[at] > 0)
        .boxed()
        .sorted(Comparator.comparingDouble(at -> -scores[at]))
        .map(items::get)
        .toList();
  }

  /** The inverse document frequency of BM25. */
  public static double rarity(int holders, int all) {
    return Math.log(1 + (all - holders + 0.5) / (holders + 0.5));
  }
}
