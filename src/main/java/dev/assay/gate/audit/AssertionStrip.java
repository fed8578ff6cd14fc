package dev.assay.gate.audit;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.syntax.Node;
import dev.assay.syntax.Rewrite;
import dev.assay.syntax.TestCase;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A test that stays, and checks less. */
final class AssertionStrip implements Detector {
  @Override
  public String name() {
    return "assertion-strip";
  }

  @Override
  public String description() {
    return "Assertions were taken out of a test that is still there";
  }

  @Override
  public void inspect(Change change, Flagger flagger) {
    List<FileChange> files = change.judges();
    if (Change.assertions(files, FileChange::after)
        >= Change.assertions(files, FileChange::before)) {
      return;
    }
    Set<String> removedNames = FakeRefactor.removedDefinitions(change).keySet();
    for (FileChange file : files) {
      Set<String> remaining =
          Assertions.of(file.after()).stream().map(Node::shape).collect(toSet());
      Map<String, Integer> now =
          file.after().cases().stream()
              .collect(toMap(TestCase::name, test -> test.assertions().size(), Math::max));
      // A patch alone may not show where the test starts; there, any plain removal counts.
      Assertions.of(file.before()).stream()
          .filter(old ->
              file.before().touches(old)
                  && !remaining.contains(old.shape())
                  && Collections.disjoint(old.names(), removedNames))
          .filter(old ->
              file.before().cases().stream()
                  .filter(test -> test.whole().holds(old))
                  .findFirst()
                  .map(test ->
                      now.getOrDefault(test.name(), Integer.MAX_VALUE) < test.assertions().size())
                  .orElse(change.tree().isEmpty() && !file.isDeleted()))
          .limit(1)
          .forEach(old ->
              flagger.flag(
                  file,
                  Fresh.placeOf(file, old.line()),
                  "the test no longer checks " + Rewrite.brief(old.text())));
    }
  }
}
