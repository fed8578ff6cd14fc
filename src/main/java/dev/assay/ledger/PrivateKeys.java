package dev.assay.ledger;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the lines of private keys in text. A tool may show only a key's start or its end, put a
 * file's name before each line, or quote each, so a key is any block of Base64 lines that lie close
 * together and that something marks as private.
 */
final class PrivateKeys {
  private static final int SHORTEST_LINE = 40;

  /** The most that may stand between two lines of one key. */
  private static final int WIDEST_GAP = 200;

  /**
   * How a key starts, in hex: a DER sequence and its version, then PKCS #8's algorithm, PKCS #1's
   * modulus or SEC 1's scalar; or OpenSSH's magic word.
   */
  private static final Pattern OPENING =
      Pattern.compile(
          "30(?:..|81..|82....)0201(?:0030..06|00028[12]|0104(?:20|30|42))"
              + "|6f70656e7373682d6b65792d7631");

  /** These spare most text the search. All but the first are parts of an opening in Base64. */
  private static final List<String> HINTS = List.of("PRIVATE KEY", "CAQ", "MIG", "MII", "b3Bl");

  // An escape is passed over whole, so that scrubbed JSON is still JSON.
  private static final String OR_AN_ESCAPE = "|\\\\(?:u\\p{XDigit}{4}|.)";
  private static final Pattern LINE =
      Pattern.compile("((?:[A-Za-z0-9+/]|\\\\/){" + SHORTEST_LINE + ",}+=*)" + OR_AN_ESCAPE);

  /** A key's last line, or the rest of one that was wrapped. */
  private static final Pattern SHORT_LINE =
      Pattern.compile(
          "((?:[A-Za-z0-9+/=]{4})++(?=[\"'\\\\\\s])|[A-Za-z0-9+/=]++(?=[\"'\\r\\n]|\\\\[nr\"]))"
              + "|[\\w+/=]++"
              + OR_AN_ESCAPE);

  private static final Pattern ARMOUR =
      Pattern.compile("-----(BEGIN|END) ([A-Z ]{0,20}PRIVATE KEY)?");

  private final String text;

  private PrivateKeys(String text) {
    this.text = text;
  }

  /** The text with {@code marker} in place of each line of a key. */
  static String replace(String text, String marker) {
    if (text.length() < SHORTEST_LINE || HINTS.stream().noneMatch(text::contains)) {
      return text;
    }
    PrivateKeys keys = new PrivateKeys(text);
    StringBuilder kept = new StringBuilder();
    int from = 0;
    for (List<MatchResult> block : keys.blocks()) {
      for (MatchResult line : keys.secretLines(block)) {
        kept.append(text, from, line.start()).append(marker);
        from = line.end();
      }
    }
    return kept.append(text, from, text.length()).toString();
  }

  private List<List<MatchResult>> blocks() {
    List<List<MatchResult>> blocks = new ArrayList<>();
    int last = -1;
    for (MatchResult line : found(LINE, 0, text.length())) {
      if (last < 0 || line.start() - last > WIDEST_GAP || !armour(last, line.start()).isEmpty()) {
        blocks.add(new ArrayList<>());
      }
      blocks.getLast().add(line);
      last = line.end();
    }
    // With no digit at all it is a long name or path, as in code that parses keys.
    blocks.removeIf(block ->
        block.stream().flatMapToInt(line -> line.group().chars()).noneMatch(Character::isDigit));
    return blocks;
  }

  private List<MatchResult> secretLines(List<MatchResult> block) {
    int start = block.getFirst().start();
    int end = block.getLast().end();
    List<MatchResult> before = armour(Math.max(0, start - WIDEST_GAP), start);
    List<MatchResult> after = armour(end, Math.min(text.length(), end + WIDEST_GAP));
    if (!after.isEmpty() && isPrivate(after.getFirst(), "END")) {
      return withShortLines(block, after.getFirst().start());
    }
    return withShortLines(
        !before.isEmpty() && isPrivate(before.getLast(), "BEGIN")
            ? block
            : block.stream().dropWhile(line -> !opensAKey(line.group())).toList(),
        end);
  }

  private List<MatchResult> withShortLines(List<MatchResult> lines, int end) {
    List<MatchResult> all = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      all.add(lines.get(at));
      int next = at + 1 < lines.size() ? lines.get(at + 1).start() : end;
      all.addAll(found(SHORT_LINE, lines.get(at).end(), next));
    }
    return all;
  }

  private static boolean opensAKey(String line) {
    byte[] start = Base64.getDecoder().decode(line.replace("\\", "").substring(0, 20));
    return OPENING.matcher(HexFormat.of().formatHex(start)).lookingAt();
  }

  private static boolean isPrivate(MatchResult armour, String side) {
    return armour.group(1).equals(side) && armour.group(2) != null;
  }

  private List<MatchResult> armour(int from, int to) {
    return found(ARMOUR, from, to);
  }

  private List<MatchResult> found(Pattern pattern, int from, int to) {
    Matcher matcher = pattern.matcher(text).region(from, to);
    return matcher.results().filter(match -> match.start(1) >= 0).toList();
  }
}
