package dev.assay.gate.check;

import dev.assay.gate.Terms;
import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.run.Scratch;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Scrubber;
import dev.assay.syntax.Source;
import dev.assay.workspace.Store;
import dev.assay.workspace.Tree;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A change under judgement, with the means of trying it. All of this is known before a gate runs.
 *
 * @param declared the files that the model said it would change
 * @param earlierBonds by gate, the run in which it rejected a planted fault under the base's tests
 */
public record Subject(
    Change change,
    Tree base,
    Store store,
    Scratch scratch,
    Terms terms,
    Scrubber scrubber,
    List<String> declared,
    Map<Gate, String> earlierBonds) {
  /**
   * The run whose bond still holds for a gate. Compiled source cannot get at a test's assertions,
   * so there a bond lasts for as long as the tests and configuration stay as they are.
   */
  public Optional<String> standingBond(Gate gate) {
    return Optional.ofNullable(earlierBonds.get(gate))
        .filter(_ ->
            change.judges().isEmpty()
                && change.code().stream()
                    .allMatch(file -> file.path().matches(".*\\.(java|go|rs)")));
  }

  String tree() {
    return change.tree().orElseThrow().id();
  }

  /** The final tree with one small change. */
  String with(String tree, Mutant mutant) throws IOException {
    return store.rewrite(
        tree, Map.of(mutant.path(), mutant.source().with(List.of(mutant.rewrite()))));
  }

  /** The final tree, with the tests and configuration in these files as the base has them. */
  String withOldTests(Collection<FileChange> files) throws IOException {
    return mixed(files, Role::judges, FileChange::after, FileChange::before);
  }

  /** The final tree, with its source as the base has it. */
  String withOldSource() throws IOException {
    return mixed(change.code(), _ -> true, FileChange::before, FileChange::after);
  }

  /** Takes files back to the base, but splices those in which tests stand beside source. */
  private String mixed(
      Collection<FileChange> files,
      Predicate<Role> whole,
      Function<FileChange, FileChange.Side> source,
      Function<FileChange, FileChange.Side> tests)
      throws IOException {
    Set<String> restored = new TreeSet<>();
    Map<String, byte[]> spliced = new TreeMap<>();
    for (FileChange file : files) {
      Optional<Source> kept = source.apply(file).source();
      if (file.role() == Role.SOURCE && file.changesJudge() && kept.isPresent()) {
        spliced.put(file.path(), kept.get().withInlineTests(tests.apply(file).tests()));
      } else if (whole.test(file.role())) {
        restored.add(file.path());
      }
    }
    return store.rewrite(store.restore(tree(), base.id(), restored), spliced);
  }
}
