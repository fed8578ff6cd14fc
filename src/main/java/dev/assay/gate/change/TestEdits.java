package dev.assay.gate.change;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.syntax.Node;
import dev.assay.syntax.TestCase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a change did to the tests that can be parsed, across files, so that a move is no edit.
 *
 * @param kept old tests, each with the new one that does all that it did
 * @param edited old tests that are gone or differ, or whose surroundings do
 */
public record TestEdits(Map<Placed, Placed> kept, List<Placed> edited, List<Placed> added) {
  private static final Pattern HOOK =
      Pattern.compile("(?i)\\b(before|setup|autouse|TestMain|mock\\s*\\(|macro_rules)");

  /**
   * A test and its file.
   *
   * @param inheritedAs its names, if only classes in other files run it
   */
  public record Placed(FileChange file, TestCase test, Set<String> inheritedAs) {
    private static Placed of(FileChange file, TestCase test, Set<String> reported) {
      boolean isMethod =
          test.whole()
              .ancestors()
              .anyMatch(above -> above.is("class_definition", "class_body", "interface_body"));
      Set<String> named =
          (isMethod ? reported.stream() : Stream.<String>empty())
              .filter(id -> TestNames.names(id, test))
              .collect(toSet());
      boolean isOwn = named.stream().anyMatch(id -> TestNames.mayBeIn(id, file.path()));
      return new Placed(file, test, isOwn ? Set.of() : named);
    }

    public String where() {
      return file.path()
          + ":"
          + test.whole().line()
          + (test.name().isEmpty() ? "" : " (" + test.name() + ")");
    }

    /** Whether a runner's name for a test may be this one's. */
    public boolean isReportedAs(String id) {
      return inheritedAs.contains(id)
          || (TestNames.mayBeIn(id, file.path())
              && (test.name().isEmpty() || TestNames.names(id, test)));
    }
  }

  /** The tests that do all that they did, and more. */
  public List<Placed> grown() {
    return kept.entrySet().stream()
        .filter(pair -> !pair.getKey().test.shape().equals(pair.getValue().test.shape()))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Whether a test is written in a changed file, though it is reported under another. */
  public boolean isInherited(String id) {
    return Stream.of(kept.keySet(), kept.values(), edited, added)
        .flatMap(Collection::stream)
        .anyMatch(placed -> placed.inheritedAs.contains(id));
  }

  /** {@code reported} are the runners' names for the tests, before and after, as far as known. */
  public static TestEdits of(Change change, Set<String> reported) {
    List<FileChange> files = change.judges();
    List<Placed> before = cases(files, FileChange::before, reported);
    Set<Placed> added = new LinkedHashSet<>(cases(files, FileChange::after, reported));
    Map<Placed, List<String>> shapes =
        added.stream().collect(toMap(placed -> placed, placed -> placed.test.shape()));
    Map<List<String>, List<Placed>> byStart =
        added.stream().collect(groupingBy(placed -> start(requireNonNull(shapes.get(placed)))));
    List<Node> oldSupport = support(files, FileChange::before).toList();
    Set<String> supportBefore = oldSupport.stream().map(Node::shape).collect(toSet());
    Set<String> supportAfter = support(files, FileChange::after).map(Node::shape).collect(toSet());
    Set<String> used =
        before.stream()
            .flatMap(old -> old.test.calls().stream())
            .collect(toCollection(HashSet::new));
    oldSupport.stream()
        .flatMap(TestEdits::declared)
        .filter(name -> !name.isEmpty())
        .forEach(used::add);
    used.addAll(List.of("assert", "expect", "assertEqual", "assertEquals", "assertThat"));
    Surroundings surroundings =
        new Surroundings(
            supportBefore,
            supportAfter,
            used,
            oldSupport.stream()
                .filter(Node::isImport)
                .flatMap(TestEdits::bindings)
                .collect(toSet()));
    Set<FileChange> unsettled = files.stream().filter(surroundings::changedIn).collect(toSet());
    Map<Placed, Placed> kept = new LinkedHashMap<>();
    List<Placed> edited = new ArrayList<>();
    for (Placed old : before) {
      List<String> shape = old.test.shape();
      // Steps added at the end cannot weaken those before them.
      Optional<Placed> heir =
          byStart.getOrDefault(start(shape), List.of()).stream()
              .filter(now ->
                  added.contains(now)
                      && Collections.indexOfSubList(requireNonNull(shapes.get(now)), shape) == 0)
              .min(
                  Comparator.comparing((Placed now) -> !now.test.name().equals(old.test.name()))
                      .thenComparing(now -> !now.file.equals(old.file)));
      heir.ifPresent(now -> {
        added.remove(now);
        kept.put(old, now);
      });
      if (heir.isEmpty() || unsettled.contains(old.file) || unsettled.contains(heir.get().file)) {
        edited.add(old);
      }
    }
    return new TestEdits(kept, edited, List.copyOf(added));
  }

  private static List<String> start(List<String> shape) {
    return shape.subList(0, Math.min(2, shape.size()));
  }

  private static List<Placed> cases(
      List<FileChange> files, Function<FileChange, FileChange.Side> side, Set<String> reported) {
    return files.stream()
        .flatMap(
            file -> side.apply(file).cases().stream().map(test -> Placed.of(file, test, reported)))
        .toList();
  }

  /**
   * What stands around the tests before and after, the names that the old tests call, and their
   * imports.
   */
  private record Surroundings(
      Set<String> before, Set<String> after, Set<String> used, Set<String> imports) {
    /** Whether a helper, table or hook that tests lean on was changed, or a name was bound anew. */
    boolean changedIn(FileChange file) {
      return support(List.of(file), FileChange::before)
              .anyMatch(unit -> !unit.isImport() && !after.contains(unit.shape()))
          || support(List.of(file), FileChange::after)
              .filter(unit -> !before.contains(unit.shape()))
              .anyMatch(unit ->
                  unit.isImport()
                      ? bindings(unit).anyMatch(this::rebinds)
                      : HOOK.matcher(unit.text()).find()
                          || patches(unit)
                          || declared(unit).anyMatch(used::contains));
    }

    private boolean rebinds(String binding) {
      String name = binding.split(" ", 2)[0];
      return used.contains(name)
          && !imports.contains(binding)
          && imports.stream().anyMatch(old -> old.startsWith(name + " "));
    }
  }

  /** Each name in an import, with the last word of where it is from. */
  private static Stream<String> bindings(Node statement) {
    String from =
        statement
            .part("source")
            .or(() -> statement.part("module_name"))
            .or(() ->
                statement
                    .all()
                    .filter(node -> node.is("string", "scoped_identifier"))
                    .findFirst()
                    .map(node -> node.part("scope").orElse(node)))
            .map(node ->
                node.text().replaceAll("\\.[cm]?[jt]s\\b|['\"]", "").replaceFirst(".*[./:]", ""))
            .orElse("");
    return statement.names().stream().map(name -> name + " " + from);
  }

  private static Stream<String> declared(Node unit) {
    return Stream.concat(Stream.of(unit), unit.parts().stream())
        .map(node -> node.part("left").map(Node::text).orElse(node.name()));
  }

  /** Whether code reaches into something that it does not own, which may outlast one test. */
  public static boolean patches(Node code) {
    return code.all()
        .anyMatch(node ->
            (node.isAssignment()
                    && node.parts().getFirst().bare().isMember()
                    && !node.text().matches("(?s)(self|this|cls)\\b.*"))
                || (node.isCall()
                    && node.callee()
                        .matches(
                            "(?s)setattr|Object\\.(defineProperty|assign)|.*setAccessible|(mock\\.)?patch.*\\.start")));
  }

  /** The pieces of test code that hold no test: imports, helpers, tables, hooks. */
  private static Stream<Node> support(
      List<FileChange> files, Function<FileChange, FileChange.Side> side) {
    return files.stream()
        .map(side)
        .flatMap(each -> {
          Set<Node> own =
              each.cases().stream()
                  .flatMap(test -> Stream.concat(Stream.of(test.whole()), test.marks().stream()))
                  .collect(toSet());
          Set<Node> holders =
              each.cases().stream().flatMap(test -> test.whole().ancestors()).collect(toSet());
          return each.tests().stream()
              .flatMap(test ->
                  test.all(node ->
                      !own.contains(node)
                          && node.parent()
                              .map(above -> above.parent().isEmpty() || holders.contains(above))
                              .orElse(true)))
              .filter(node ->
                  node.parent().isPresent()
                      && !holders.contains(node)
                      && !node.children().isEmpty()
                      && !node.isComment()
                      && !node.is(
                          "string",
                          "package_declaration",
                          "package_clause",
                          "modifiers",
                          "formal_parameters"));
        });
  }
}
