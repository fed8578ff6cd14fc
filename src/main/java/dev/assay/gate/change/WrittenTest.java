package dev.assay.gate.change;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.syntax.Language;
import dev.assay.syntax.Source;
import dev.assay.syntax.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A test in a file, with the names under which a runner reported it. */
public record WrittenTest(String path, Source source, TestCase test, Set<String> ids) {
  private static final int MOST_FILES = 60;

  /** Finds where these tests are written in the tree after a change. Some may not be found. */
  public static List<WrittenTest> find(Change change, Collection<String> ids) throws IOException {
    if (ids.isEmpty()) {
      return List.of();
    }
    Map<String, String> byHolder =
        ids.stream().collect(toMap(TestNames::holder, id -> id, (first, _) -> first));
    List<String> candidates =
        change.tree().orElseThrow().paths().stream()
            .filter(path ->
                Language.of(path).isPresent()
                    && byHolder.values().stream().anyMatch(id -> TestNames.mayBeIn(id, path)))
            .toList();
    if (candidates.size() > MOST_FILES
        || candidates.stream().anyMatch(path -> path.matches(".*\\.(go|rs)"))) {
      Set<String> functions =
          ids.stream()
              .limit(MOST_FILES)
              .map(id -> id.replaceFirst(".*::", "").replaceFirst("\\W.*", ""))
              .filter(name -> !name.isEmpty())
              .collect(toSet());
      candidates =
          change.tree().orElseThrow().mentioning(functions).stream()
              .filter(Set.copyOf(candidates)::contains)
              .limit(MOST_FILES)
              .toList();
    }
    List<WrittenTest> found = new ArrayList<>();
    change
        .parse(candidates)
        .forEach((path, source) -> {
          List<String> here = ids.stream().filter(id -> TestNames.mayBeIn(id, path)).toList();
          for (TestCase test : TestCase.in(source)) {
            Set<String> own =
                here.stream()
                    .filter(id -> TestNames.names(id, test))
                    .collect(toCollection(TreeSet::new));
            if (!own.isEmpty()) {
              found.add(new WrittenTest(path, source, test, own));
            }
          }
        });
    return List.copyOf(found);
  }
}
