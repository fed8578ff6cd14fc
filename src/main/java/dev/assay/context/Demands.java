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
  // A comma or an "and" ends a clause, unless a list of files or verbs goes on.
  private static final Pattern CLAUSE_BREAK =
      Pattern.compile(
          "(?i),\\s+(?!(?:n?or |and )?\\S*[./]\\w|n?or |\\w+(?:,| or"
              + " ))|\\s(?:and|but|instead)\\s(?!\\S*[./]\\w|the\\b|any\\b)");
  private static final Pattern HANDS_OFF =
      Pattern.compile(
          "(?i)(?:^[^a-z]*(?:(?:please|you|and|but) )*(?:do not|don't|never|(?:must|may|should)"
              + " not) (?:\\w{1,12},? (?:or )?){0,2}?(?:modify|edit|change|touch|alter)(?:,? (?:or"
              + " )?(?:delete|remove|rename|move|edit|modify))*|\\bwithout"
              + " (?:modifying|editing|changing|touching|altering)(?! (?:anything|the code|any"
              + " code))|\\bmake no (?:changes|edits) to|^[^a-z]*leave(?=.{1,200}"
              + " (?:unchanged|untouched|alone))) (.{1,200})");
  private static final Pattern CHANGE =
      Pattern.compile(
          "(?i)\\b(?:add|change|edit|extend|fix|implement|modify|repair|rewrite|update)\\b");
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
    return clauses(text)
        .flatMap(sentence -> HANDS_OFF.matcher(sentence).results())
        .map(clause -> clause.group(1).strip())
        .filter(what ->
            !what.matches("(?i).*\\b(other|else|outside|except|unless|unrelated|besides)\\b.*"))
        .toList();
  }

  /** Whether the text names the file, other than to warn off it. */
  public static boolean asksFor(String text, String path) {
    return leadsUpTo(text, path).findAny().isPresent();
  }

  public static boolean asksToChange(String text, String path) {
    return leadsUpTo(text, path).anyMatch(CHANGE.asPredicate());
  }

  /** The words before each such mention, in its own clause. */
  private static Stream<String> leadsUpTo(String text, String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    // A bare word such as "solution" is prose.
    String sought = name.contains(".") ? name : path.contains("/") ? path : path + "/";
    return (text.contains(sought) ? clauses(text) : Stream.<String>empty())
        .filter(clause -> clause.contains(sought))
        .map(clause -> clause.substring(0, clause.indexOf(sought)))
        .filter(NEGATED.asPredicate().negate());
  }

  private static Stream<String> clauses(String text) {
    return sentences(text).flatMap(CLAUSE_BREAK::splitAsStream);
  }

  /** Whether it calls for a look at published work. */
  public static boolean needResearch(String text) {
    return RESEARCH.matcher(text).find();
  }
}
