package dev.assay.gate.run;

import static java.util.stream.Collectors.toCollection;

import dev.assay.gate.change.TestNames;
import java.util.Arrays;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;

/**
 * The tests that a run is for.
 *
 * @param wanted none means all of them
 * @param otherFiles the files that hold none of them, for runners that are narrowed by file
 */
public record Focus(Set<String> wanted, Set<String> otherFiles) {
  public static final Focus ALL = new Focus(Set.of(), Set.of());

  /** These tests, out of those that some runs reported. */
  public static Focus on(Collection<String> wanted, Run... known) {
    Set<String> others =
        Arrays.stream(known)
            .flatMap(run -> run.result().tests().stream())
            .map(test -> TestNames.holder(test.id()))
            .collect(toCollection(TreeSet::new));
    wanted.forEach(id -> others.remove(TestNames.holder(id)));
    return wanted.isEmpty() ? ALL : new Focus(new TreeSet<>(wanted), others);
  }

  public boolean isAll() {
    return wanted.isEmpty();
  }

  public boolean includes(String id) {
    return isAll() || wanted.contains(id);
  }
}
