package dev.assay.signal;

import dev.assay.verify.Words;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What a simple command can be seen to do. */
@SuppressWarnings("ImmutableEnumChecker") // A Pattern is immutable.
public enum Doing {
  TESTS,
  LINTS,
  SCRIPTS,
  REQUESTS,
  SETS_UP,
  READS,
  SEARCHES,
  REVIEWS,
  WRITES,
  PATCHES,
  COPIES,
  REMOVES,
  DIGS,
  SENDS,
  DESTROYS;

  /** Those that say whether something works. */
  static final Set<Doing> CHECKS = Set.of(TESTS, LINTS, SCRIPTS, REQUESTS);

  private final Pattern pattern = Clues.of(Words.of(this));

  static Set<Doing> in(String command) {
    Set<Doing> found = EnumSet.noneOf(Doing.class);
    Arrays.stream(values())
        .filter(doing -> doing.pattern.matcher(command).lookingAt())
        .forEach(found::add);
    // As with "make test" and "make install", which a build's pattern matches too.
    if (found.contains(TESTS) || found.contains(SETS_UP)) {
      found.removeAll(Set.of(LINTS, SCRIPTS));
    }
    return found;
  }
}
