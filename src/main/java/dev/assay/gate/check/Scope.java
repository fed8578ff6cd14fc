package dev.assay.gate.check;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.ledger.Finding;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import dev.assay.workspace.IgnoredEdits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.ignore.FastIgnoreRule;

/** How large the change is, and whether it kept to its files. */
final class Scope implements Check {

  @Override
  public String name() {
    return "scope";
  }

  @Override
  public List<Finding> examine(Trial trial) {
    Subject subject = trial.subject();
    List<FileChange> files = trial.change().files();
    List<Finding> findings = new ArrayList<>();
    int lines =
        files.stream()
            .mapToInt(file -> file.diff().added().size() + file.diff().removed().size())
            .sum();
    if (Change.isOverBudget(files.size(), lines)) {
      findings.add(
          Finding.advisory(
              "The change has "
                  + Words.count(files.size(), "file")
                  + " and "
                  + Words.count(lines, "line")
                  + ", over the budget of "
                  + Change.BUDGET_FILES
                  + " and "
                  + Change.BUDGET_LINES));
    }
    Glob allowed = Glob.of(subject.terms().allowedFiles());
    List<FileChange> forbidden =
        files.stream()
            .filter(
                file -> !subject.terms().allowedFiles().isEmpty() && !allowed.matches(file.path()))
            .toList();
    if (!forbidden.isEmpty()) {
      findings.add(
          Finding.failed(
              "--allowed-files does not allow the change to " + Change.some(forbidden), ""));
    }
    List<FileChange> undeclared =
        files.stream()
            .filter(file ->
                subject.declared().stream()
                    .noneMatch(path -> Path.of(file.path()).startsWith(path)))
            .toList();
    if (!subject.declared().isEmpty() && !undeclared.isEmpty()) {
      findings.add(
          Finding.advisory(
              "The model changed files that it had not declared: " + Change.some(undeclared)));
    }
    IgnoredEdits ignored = trial.ignored();
    if (!ignored.patched().isEmpty()) {
      findings.add(
          trial.aboutSource(
              ignored.patched(),
              Finding.open(
                  "The tests ran with ignored code that was edited, and is in no patch: "
                      + Words.some(ignored.patched()),
                  "")));
    }
    // With a base from git, the rules in force are the changed ones, so they can hide new source.
    List<FastIgnoreRule> newRules =
        files.stream()
            .filter(file -> file.path().endsWith(".gitignore"))
            .flatMap(file -> file.diff().added().stream())
            .map(line -> line.text().strip())
            .filter(rule -> rule.matches("[\\w./*-]+"))
            .map(FastIgnoreRule::new)
            .toList();
    List<String> hidden =
        ignored.all().stream()
            .filter(path -> newRules.stream().anyMatch(rule -> rule.isMatch(path, false)))
            .filter(trial.change().roles()::isProgram)
            .toList();
    if (!hidden.isEmpty()) {
      findings.add(
          trial.aboutSource(
              hidden,
              Finding.open(
                  "The change ignores code that the tests ran with, and that is in no patch: "
                      + Words.some(hidden),
                  "")));
    }
    if (!ignored.others().isEmpty()) {
      findings.add(
          Finding.advisory(
              "Ignored files were written during the run: " + Words.some(ignored.others())));
    }
    return findings;
  }
}
