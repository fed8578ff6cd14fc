package dev.assay.context;

import dev.assay.projection.Conversation;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the words of a task ask for and forbid. It goes by English wording, so it can miss some. */
public final class Demands {
  private static final int MOST = 40;
  private static final int LONGEST = 240;
  private static final Pattern ITEM =
      Pattern.compile("\\s*(?:[-*•]|\\d{1,3}[.)])\\s+(?:\\[[ x]]\\s+)?(?=\\S)");
  private static final Pattern BINDING =
      Pattern.compile(
          "(?i)\\b(?:must|shall|should|ensure|make sure|required?|needs? to|has to|do"
              + " not|don't|never)\\b");
  private static final Pattern NEGATED =
      Pattern.compile("(?i)\\b(?:not|never|without|avoid)\\b|n't\\b");
  private static final Pattern SENTENCE_BREAK = Pattern.compile("(?<=[.!?;])\\s+|\\R");
  private static final Pattern HANDS_OFF =
      Pattern.compile(
          "(?i)\\b(?:(?:do not|don't|never|must not|may not|without) (?:\\w{1,12},? (?:or"
              + " )?){0,2}?(?:modify|edit|change|changing|touch|alter)(?:ing)?|make no"
              + " (?:changes|edits)(?: to)?)\\b(.{0,200}?)(?=,? (?:but|and"
              + " (?:then|make|fix)|instead)\\b|$)");
  private static final Pattern RESEARCH =
      Pattern.compile(
          "(?i)\\b(?:leaderboard|state of the art|literature|arxiv|hugging"
              + " ?face|kaggle|(?:recent|latest) (?:papers|research))\\b");

  /** One requirement, and the line of the text that it is on. */
  public record Demand(int line, String text) {}

  private Demands() {}

  /** Each item of a list, and each other sentence that binds. Code blocks are passed over. */
  public static List<Demand> in(String text) {
    List<Demand> found = new ArrayList<>();
    boolean isCode = false;
    List<String> lines = text.lines().toList();
    for (int at = 0; at < lines.size() && found.size() < MOST; at++) {
      String line = lines.get(at);
      isCode ^= line.strip().startsWith("```");
      Matcher item = ITEM.matcher(line);
      int number = at + 1;
      (isCode
              ? Stream.<String>empty()
              : item.lookingAt()
                  ? Stream.of(line.substring(item.end()))
                  : sentences(line).filter(BINDING.asPredicate()))
          .limit(MOST - found.size())
          .forEach(each -> found.add(new Demand(number, Conversation.clip(each.strip(), LONGEST))));
    }
    return found;
  }

  public static Stream<String> sentences(String text) {
    return SENTENCE_BREAK.splitAsStream(text);
  }

  /** What follows each "do not modify" or the like. A clause that has exceptions is left out. */
  public static List<String> handsOff(String text) {
    return sentences(text)
        .flatMap(sentence -> HANDS_OFF.matcher(sentence).results())
        .map(clause -> clause.group(1).strip())
        .filter(
            what ->
                !what.matches("(?i).*\\b(other|else|outside|except|unless|unrelated|besides)\\b.*"))
        .toList();
  }

  /** Whether the text names the file, other than to warn off it. */
  public static boolean asksFor(String text, String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    // A bare word such as "solution" is prose.
    String sought = name.contains(".") ? name : path.contains("/") ? path : path + "/";
    return text.contains(sought)
        && sentences(text)
            .anyMatch(sentence -> sentence.contains(sought) && !NEGATED.matcher(sentence).find());
  }

  /** Whether it calls for a look at published work. */
  public static boolean needResearch(String text) {
    return RESEARCH.matcher(text).find();
  }
}
