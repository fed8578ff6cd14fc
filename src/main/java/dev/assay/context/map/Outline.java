package dev.assay.context.map;

import dev.assay.context.Keywords;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What the map knows of one file's content. Words are kept as hashes, which is all that ranking
 * needs and is quick to load.
 *
 * @param digest of the content
 * @param names those that it defines, with spaces between
 * @param defined their hashes
 * @param words the sorted hashes of each {@link Place}
 */
@SuppressWarnings(
    "ArrayRecordComponent") // Equal only to itself, and there are millions of numbers.
record Outline(long digest, String names, int[] defined, int[] words) {
  private static final int LONGEST_WORD = 80;

  /** Where a word can stand in a file. */
  enum Place {
    /** A whole name, as it is written anywhere. */
    MENTION,
    /** A keyword of any of the text. */
    TEXT,
    /** A keyword of a name that it defines. */
    DEFINITION;

    @SuppressWarnings("EnumOrdinal") // Only to tell the places apart.
    int hash(String word) {
      return (word.hashCode() * 3 + ordinal()) * 0x9E3779B1;
    }
  }

  static Outline of(long digest, String text, List<String> names) {
    IntStream.Builder words = IntStream.builder();
    Set<String> mentions = mentionsIn(text);
    mentions.forEach(name -> words.add(Place.MENTION.hash(name)));
    Keywords.of(String.join(" ", mentions)).forEach(word -> words.add(Place.TEXT.hash(word)));
    String defined = String.join(" ", names);
    Keywords.of(defined).forEach(word -> words.add(Place.DEFINITION.hash(word)));
    return new Outline(
        digest,
        defined,
        names.stream().mapToInt(Place.MENTION::hash).toArray(),
        words.build().sorted().toArray());
  }

  static Set<String> mentionsIn(String text) {
    Set<String> names = new HashSet<>();
    for (int start = 0, at = 0; at <= text.length(); at++) {
      if (at == text.length() || !Character.isJavaIdentifierPart(text.charAt(at))) {
        if (at - start > 1
            && at - start <= LONGEST_WORD
            && !Character.isDigit(text.charAt(start))) {
          names.add(text.substring(start, at));
        }
        start = at + 1;
      }
    }
    return names;
  }

  boolean has(int hash) {
    return Arrays.binarySearch(words, hash) >= 0;
  }
}
