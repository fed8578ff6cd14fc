package dev.assay.context;

import static java.util.Objects.requireNonNull;

import dev.assay.config.Resources;
import dev.assay.projection.Conversation;
import dev.assay.syntax.Language;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.PatternSyntaxException;

/** What the person and the project have written down for agents. Owned by the agent thread. */
public final class Rules {
  private static final int LONGEST = 32 * 1024;
  private static final List<String> NAMES = List.of("AGENTS.md", "CLAUDE.md");

  /** The rules of one file. {@code source} is how it is named to the person and the model. */
  public record Rule(String source, String text) {}

  private record Scoped(Glob paths, Rule rule) {}

  private final Reach reach;
  private final Consumer<String> complaints;
  private final List<Rule> standing = new ArrayList<>();
  private final List<Scoped> scoped = new ArrayList<>();
  private final Set<Path> visited = new HashSet<>();
  private final Set<String> languages = new HashSet<>();

  /** A file that cannot be read is named to {@code complaints}, and left out. */
  public Rules(Reach reach, Consumer<String> complaints) {
    this.reach = reach;
    this.complaints = complaints;
    ofFolder(reach.folders().config()).ifPresent(standing::add);
    standing.addAll(downTo(reach.root()));
    for (Path folder :
        List.of(reach.folders().config(), reach.root().resolve(Library.IN_PROJECT))) {
      Library.firstOf(Library.markdownIn(folder.resolve("rules")), reach, complaints)
          .forEach(this::takeSheet);
    }
  }

  /** Those that hold everywhere, the most general first. */
  public List<Rule> standing() {
    return List.copyOf(standing);
  }

  /** Those that hold for a file of the workspace, less the ones that were returned before. */
  public List<Rule> newFor(String path) {
    if (path.startsWith("/")) {
      return List.of();
    }
    List<Rule> found =
        new ArrayList<>(downTo(requireNonNull(reach.root().resolve(path).getParent())));
    List<Scoped> matching = scoped.stream().filter(each -> each.paths().matches(path)).toList();
    scoped.removeAll(matching);
    matching.forEach(each -> found.add(each.rule()));
    return List.copyOf(found);
  }

  /** Assay's own for the file's language, the first time that they are asked for. */
  public Optional<Rule> newForLanguageOf(String path) {
    return Language.of(path)
        .map(Rules::nameOf)
        .filter(languages::add)
        .map(name ->
            new Rule(
                "Assay's rules for " + name,
                Resources.text(Rules.class, "rules/" + name + ".md").strip()));
  }

  private static String nameOf(Language language) {
    return Words.of(language == Language.TSX ? Language.TYPESCRIPT : language);
  }

  private List<Rule> downTo(Path folder) {
    Deque<Rule> found = new ArrayDeque<>();
    for (Path at = folder;
        at != null && at.startsWith(reach.top()) && visited.add(at);
        at = at.getParent()) {
      ofFolder(at).ifPresent(found::addFirst);
    }
    return List.copyOf(found);
  }

  private Optional<Rule> ofFolder(Path folder) {
    for (String name : NAMES) {
      Path file = folder.resolve(name);
      if (file.toFile().exists()) {
        try {
          return rule(file, Sheet.text(reach.admit(file)));
        } catch (IOException e) {
          complaints.accept(reach.skipped(file, e));
        }
      }
    }
    return Optional.empty();
  }

  private void takeSheet(Path file) {
    try {
      Sheet sheet = Sheet.read(reach.admit(file));
      List<String> paths = sheet.list("paths");
      Glob glob = Glob.of(paths);
      rule(file, sheet.body())
          .ifPresent(paths.isEmpty() ? standing::add : rule -> scoped.add(new Scoped(glob, rule)));
    } catch (IOException | PatternSyntaxException e) {
      complaints.accept(reach.skipped(file, e));
    }
  }

  private Optional<Rule> rule(Path file, String text) {
    if (text.length() > LONGEST) {
      complaints.accept(
          reach.name(file) + " is over 32 KiB, so the model is given only its start and end");
    }
    return Optional.of(new Rule(reach.name(file), Conversation.clip(text.strip(), LONGEST)))
        .filter(rule -> !rule.text().isEmpty());
  }
}
