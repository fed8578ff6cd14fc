package dev.assay.tool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.projection.Conversation;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A file's bytes, edited by splicing so that nothing else in it changes, whatever its encoding.
 *
 * @param bytes one character for each byte
 */
record Content(String bytes) {
  static final Content EMPTY = new Content("");

  private static final String BOM = raw("\uFEFF");
  private static final Pattern LINE_END = Pattern.compile("\r?\n");
  private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=\n)");

  static Content of(byte[] bytes) {
    return new Content(new String(bytes, ISO_8859_1));
  }

  /** The bytes of {@code text} in UTF-8, one character for each. */
  static String raw(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  byte[] toBytes() {
    return bytes.getBytes(ISO_8859_1);
  }

  String text() {
    return new String(toBytes(), UTF_8);
  }

  String bom() {
    return bytes.startsWith(BOM) ? BOM : "";
  }

  /** The lines after any byte-order mark, each with its ending. */
  List<String> lines() {
    return AFTER_LINE_END
        .splitAsStream(bytes.substring(bom().length()))
        .filter(line -> !line.isEmpty())
        .toList();
  }

  /** The ending of the line that holds {@code index}, or else of the line before. */
  String endingAt(int index) {
    int feed =
        bytes.indexOf('\n', index) >= 0 ? bytes.indexOf('\n', index) : bytes.lastIndexOf('\n');
    return feed > 0 && bytes.charAt(feed - 1) == '\r' ? "\r\n" : "\n";
  }

  /** Refuses text that could not be put into this file without guessing at its encoding. */
  void requireRoomFor(String text) throws ToolException {
    if (bytes.indexOf(0) >= 0) {
      throw new ToolException(
          "The file holds NUL bytes, so it is binary or UTF-16 and cannot be edited as text.");
    } else if (!raw(text).equals(text) && !raw(text()).equals(bytes)) {
      throw new ToolException(
          "The file is not UTF-8, so only ASCII can be matched or written in it. Keep to the ASCII"
              + " around other characters.");
    }
  }

  /** The whole content replaced, in this file's line endings and with its byte-order mark. */
  Content rewritten(String text) throws ToolException {
    requireRoomFor(text);
    String body = raw(text.replaceFirst("^\uFEFF", ""));
    return bytes.isEmpty()
        ? new Content(raw(text))
        : new Content(
            bom() + (bytes.contains("\n") ? LINE_END.matcher(body).replaceAll(endingAt(0)) : body));
  }

  /** Replaces text, matching either line ending, and gives new lines the ending of their place. */
  Content replace(String old, String replacement, boolean all) throws ToolException {
    requireRoomFor(old + replacement);
    // No pattern, since one of many lines would overflow the stack.
    String fed = bytes.replace("\r\n", "\n");
    String wanted = raw(old).replace("\r\n", "\n");
    String fresh = raw(replacement);
    int[] starts =
        IntStream.iterate(
                fed.indexOf(wanted), at -> at >= 0, at -> fed.indexOf(wanted, at + wanted.length()))
            .toArray();
    if (starts.length == 0) {
      throw new ToolException("old_string is not in the file." + nearest(old));
    } else if (starts.length > 1 && !all) {
      throw new ToolException(
          "old_string is in the file "
              + starts.length
              + " times. Add lines around it, or set replace_all.");
    } else if (fed.length() + (long) starts.length * (fresh.length() - wanted.length())
        > Edits.LARGEST_FILE) {
      throw new ToolException("The file would be larger than 16 MiB.");
    }
    StringBuilder edited = new StringBuilder();
    int from = 0;
    int fedFrom = 0;
    int lineEnd = -1;
    String ending = "";
    for (int fedStart : starts) {
      int start = skip(from, fedStart - fedFrom);
      int end = skip(start, wanted.length());
      if (start > lineEnd) {
        int feed = bytes.indexOf('\n', start);
        lineEnd = feed < 0 ? bytes.length() : feed;
        ending = endingAt(start);
      }
      String neighbour = ending;
      Iterator<String> endings =
          LINE_END.matcher(bytes).region(start, end).results().map(MatchResult::group).iterator();
      edited
          .append(bytes, from, start)
          .append(
              LINE_END
                  .matcher(fresh)
                  .replaceAll(_ -> endings.hasNext() ? endings.next() : neighbour));
      from = end;
      fedFrom = fedStart + wanted.length();
    }
    return new Content(edited.append(bytes, from, bytes.length()).toString());
  }

  /** The index that is {@code count} characters on, with each line ending taken as one. */
  private int skip(int index, int count) {
    int at = index;
    for (int left = count; left > 0; left--) {
      at += bytes.startsWith("\r\n", at) ? 2 : 1;
    }
    return at;
  }

  /** The stretch that shares the most words with {@code wanted}, with its tabs made visible. */
  String nearest(String wanted) {
    List<String> lines = text().lines().toList();
    Set<String> words = wordsOf(wanted);
    int span = Math.clamp(wanted.lines().count(), 1, 20);
    long[] scores =
        lines.stream()
            .mapToLong(line -> wordsOf(line).stream().filter(words::contains).count())
            .toArray();
    int best = 0;
    long bestScore = 0;
    for (int start = 0; start < scores.length; start++) {
      long score = Arrays.stream(scores, start, Math.min(scores.length, start + span)).sum();
      if (score > bestScore) {
        best = start;
        bestScore = score;
      }
    }
    return bestScore == 0
        ? ""
        : IntStream.range(best, Math.min(lines.size(), best + span))
            .mapToObj(index ->
                (index + 1) + ": " + Conversation.clip(lines.get(index), 300).replace("\t", "→"))
            .collect(joining("\n", " The nearest lines, with → for a tab:\n", ""));
  }

  private static Set<String> wordsOf(String text) {
    return Arrays.stream(text.split("\\W+", -1)).filter(word -> !word.isEmpty()).collect(toSet());
  }
}
