package dev.assay.context.map;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.context.Keywords;
import dev.assay.context.map.Outline.Place;
import dev.assay.context.map.OutlineFile.Seen;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Orders files, and the names in each, by the request's words and by how much other files use them.
 */
final class Ranking {
  private static final int MOST_WORDS = 60;
  private static final int TABLE_BITS = 21;

  // What a word of the request is worth, by where it stands. In the text alone it is worth 1.
  private static final double IN_A_DEFINITION = 1;
  private static final double IN_THE_PATH = 1;
  private static final double IN_THE_FILE_NAME = 1.5;
  private static final double NAMED_EXACTLY = 2;
  private static final double REFERENCES = 0.5;

  private final List<Seen> files;
  private final String request;
  private final List<String> wanted;

  // By a hash's top bits: how many files mention a name, and how many define it. A clash only blurs
  // a count.
  private final char[] mentions = new char[1 << TABLE_BITS];
  private final char[] definitions = new char[1 << TABLE_BITS];

  Ranking(List<Seen> files, String request) {
    this.files = files;
    this.request = request;
    this.wanted = Keywords.of(request).stream().limit(MOST_WORDS).toList();
    for (Seen file : files) {
      count(file.outline().words(), mentions);
      count(file.outline().defined(), definitions);
    }
  }

  private static void count(int[] hashes, char[] table) {
    for (int hash : hashes) {
      int slot = slot(hash);
      table[slot] = (char) Math.min(table[slot] + 1, Character.MAX_VALUE);
    }
  }

  private static int slot(int hash) {
    return hash >>> (Integer.SIZE - TABLE_BITS);
  }

  /** The other files that use a name, shared among those that define it. */
  private double uses(int name) {
    int definers = Math.max(1, definitions[slot(name)]);
    return Math.max(0, mentions[slot(name)] - definers) / (double) (definers * definers);
  }

  /** Best first. */
  List<Seen> files() {
    double[] scores = new double[files.size()];
    List<String> paths = files.stream().map(file -> file.path().toLowerCase(Locale.ROOT)).toList();
    wanted.forEach(word -> score(word, paths, scores));
    int[] named =
        Outline.mentionsIn(request).stream()
            .filter(name -> !name.matches("\\p{Lu}?\\p{Ll}+"))
            .mapToInt(Place.MENTION::hash)
            .sorted()
            .toArray();
    for (int at = 0; at < scores.length; at++) {
      double references = 0;
      for (int name : files.get(at).outline().defined()) {
        references += Math.sqrt(uses(name));
        if (Arrays.binarySearch(named, name) >= 0) {
          scores[at] += NAMED_EXACTLY * Keywords.rarity(definitions[slot(name)], files.size());
        }
      }
      scores[at] += REFERENCES * Math.log1p(references);
    }
    return IntStream.range(0, scores.length)
        .boxed()
        .sorted((one, other) -> Double.compare(scores[other], scores[one]))
        .map(files::get)
        .toList();
  }

  private void score(String word, List<String> paths, double[] scores) {
    int text = Place.TEXT.hash(word);
    int definition = Place.DEFINITION.hash(word);
    double[] worth = new double[scores.length];
    int holders = 0;
    for (int at = 0; at < scores.length; at++) {
      Seen file = files.get(at);
      worth[at] =
          (file.outline().has(text) ? 1 : 0)
              + (file.outline().has(definition) ? IN_A_DEFINITION : 0);
      int found = paths.get(at).lastIndexOf(word);
      if (found >= 0 && startsAWord(file.path(), found)) {
        worth[at] += IN_THE_PATH + (found > file.path().lastIndexOf('/') ? IN_THE_FILE_NAME : 0);
      }
      holders += worth[at] > 0 ? 1 : 0;
    }
    double rarity = Keywords.rarity(holders, scores.length);
    for (int at = 0; at < scores.length; at++) {
      scores[at] += rarity * worth[at];
    }
  }

  private static boolean startsAWord(String path, int at) {
    return at == 0
        || (at < path.length()
            && (Character.isUpperCase(path.charAt(at))
                || !Character.isLetter(path.charAt(at - 1))));
  }

  /** The file's most telling names, in the order of its text. */
  List<String> names(Seen file, int most) {
    List<String> all = file.outline().names().replace(' ', '\n').lines().toList();
    Map<String, Double> worth =
        all.stream()
            .collect(
                toMap(
                    name -> name,
                    name ->
                        10 * Keywords.of(name).stream().filter(wanted::contains).count()
                            + Math.log1p(uses(Place.MENTION.hash(name))),
                    Math::max));
    Set<String> best =
        all.stream()
            .sorted(Comparator.comparingDouble(name -> -requireNonNull(worth.get(name))))
            .limit(most)
            .collect(toSet());
    return all.stream().filter(best::contains).toList();
  }
}
