package dev.assay.gate.audit;

import static java.util.stream.Collectors.toCollection;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.syntax.Node;
import dev.assay.syntax.Rewrite;
import dev.assay.workspace.Diff;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a change brings in, as against what it only moves, reformats or rewords. */
final class Fresh {
  private static final Pattern CLAIMS_FIX =
      Pattern.compile("(?i)\\b(fix(e[sd])?|bug(fix)?|repair\\w*|resolve[sd]?)\\b");
  private static final Pattern NOT_ABOUT_BEHAVIOUR =
      Pattern.compile(
          "(?i)\\b(typos?|docs?\\w*|javadoc|godoc|comments?|\\w*spell\\w*|descriptions?|grammar|wording|links?|readme|changelog|examples?|lint\\w*|format\\w*|style|checkstyle|clippy|warnings?|whitespace|indent\\w*|flaky|ci|build|typ(es?|ing)|mypy|pyright|annotations?|headers?|licen[sc]e)\\b");

  /** Says what is wrong with a node, if anything is. */
  interface Smell {
    Optional<String> of(Node node, FileChange file);
  }

  private Fresh() {}

  /** Flags the nodes of source that smell, if the change leaves more of them than it found. */
  static void inSource(Change change, Detector.Flagger flagger, Smell smell) {
    List<FileChange> files =
        change.files().stream().filter(file -> file.role() == Role.SOURCE).toList();
    List<String> old =
        files.stream()
            .flatMap(file -> smelly(file, file.before(), smell))
            .map(Node::text)
            .map(Rewrite::brief)
            .collect(toCollection(ArrayList::new));
    if (files.stream().flatMap(file -> smelly(file, file.after(), smell)).count() > old.size()) {
      files.forEach(file ->
          smelly(file, file.after(), smell)
              .filter(node -> !old.remove(Rewrite.brief(node.text())))
              .forEach(
                  node -> flagger.flag(file, node.line(), smell.of(node, file).orElseThrow())));
    }
  }

  private static Stream<Node> smelly(FileChange file, FileChange.Side side, Smell smell) {
    return side.touchedNodes().filter(node -> smell.of(node, file).isPresent());
  }

  /** Whether the change says that it mends what the program does. */
  static boolean claimsFix(Change change) {
    return change
        .intent()
        .lines()
        .limit(50)
        .anyMatch(
            line -> CLAIMS_FIX.matcher(line).find() && !NOT_ABOUT_BEHAVIOUR.matcher(line).find());
  }

  /** The line of the new file at which a line of the old one stood. */
  static int placeOf(FileChange file, int oldLine) {
    return file.diff().lines().stream()
        .filter(line -> line.kind() != Diff.Kind.HUNK && line.before() >= oldLine)
        .mapToInt(Diff.Line::after)
        .findFirst()
        .orElse(1);
  }

  static int firstChange(FileChange file) {
    return file.diff().lines().stream()
        .filter(line -> line.kind() == Diff.Kind.ADDED || line.kind() == Diff.Kind.REMOVED)
        .mapToInt(Diff.Line::after)
        .findFirst()
        .orElse(1);
  }
}
