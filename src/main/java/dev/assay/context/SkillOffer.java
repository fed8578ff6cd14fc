package dev.assay.context;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.projection.Excerpt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The skills that one task is told of. However many there are, this stays small.
 *
 * @param standing those that are always listed, so that the instructions stay the same between
 *     tasks
 * @param fitting of the rest, those that suit the task
 * @param unlisted how many installed ones are in neither list
 */
public record SkillOffer(List<Extension> standing, List<Extension> fitting, int unlisted) {
  private static final int MOST_CHARACTERS = 4000;
  private static final int MOST_FITTING = 5;
  private static final int LONGEST_LINE = 400;

  public static SkillOffer of(Library library, String task) {
    List<Extension> installed =
        Library.visible(library.installed(Extension.Kind.SKILL)).stream()
            .filter(SkillOffer::isForTheModel)
            .toList();
    List<Extension> standing = new ArrayList<>();
    List<Extension> rest = new ArrayList<>();
    // An origin is listed whole or not at all, since the first few of a large collection are no
    // better than the others.
    for (List<Extension> group :
        installed.stream()
            .collect(groupingBy(Extension::origin, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      (lines(standing).length() + lines(group).length() <= MOST_CHARACTERS ? standing : rest)
          .addAll(group);
    }
    Set<String> wanted = Keywords.of(task);
    List<Extension> fitting =
        new ArrayList<>(
            rest.isEmpty()
                ? rest
                : search(rest, task).stream()
                    .filter(skill -> suits(skill, wanted))
                    .limit(MOST_FITTING)
                    .toList());
    int unlisted = rest.size() - fitting.size();
    // A built-in skill is known by the first word of its name, so none is read unless it is wanted.
    Extension.Kind.SKILL.builtIn().stream()
        .filter(name ->
            wanted.containsAll(Keywords.of(name.substring(0, (name + "-").indexOf('-'))))
                && Library.find(installed, name).isEmpty())
        .forEach(name -> fitting.add(Library.builtIn(Extension.Kind.SKILL, name)));
    return new SkillOffer(standing, fitting, unlisted);
  }

  public static boolean isForTheModel(Extension skill) {
    // The parser takes only "true" for true, where people also write the other forms of YAML 1.1.
    return !skill.sheet().field("disable-model-invocation").matches("(?i)true|yes|on");
  }

  /** Whether the request has a word of its name, or several of its description. */
  public static boolean suits(Extension skill, Set<String> wanted) {
    return !Collections.disjoint(Keywords.of(skill.name()), wanted)
        || Keywords.of(skill.description()).stream().filter(wanted::contains).count() > 1;
  }

  /** Those that the words speak of, best first. */
  public static List<Extension> search(List<Extension> all, String words) {
    Set<String> wanted = Keywords.of(words);
    return Keywords.rank(words, all, each -> each.name() + " " + each.description()).stream()
        .sorted(
            Comparator.comparing(each -> Collections.disjoint(Keywords.of(each.name()), wanted)))
        .toList();
  }

  public static String lines(List<Extension> skills) {
    return skills.stream()
        .map(skill -> "\n- " + skill.name() + ": " + skill.description())
        .map(line -> Excerpt.of(line, LONGEST_LINE))
        .collect(joining());
  }

  public boolean isEmpty() {
    return standing.isEmpty() && fitting.isEmpty() && unlisted == 0;
  }

  public boolean names(String skill) {
    return Library.find(fitting, skill).isPresent();
  }
}
