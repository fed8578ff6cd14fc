package dev.assay.gate.audit;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.syntax.Node;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A fix that leaves the program as it was. */
final class NoOpFix implements Detector {
  private static final Pattern LOGS =
      Pattern.compile(
          "(?s)(print|console\\.\\w+|(log|logger|logging|LOG|LOGGER)\\.\\w+|System\\.(out|err)\\.print\\w*|fmt\\.Print\\w*|e?println!|dbg!)\\(.*|pass");

  @Override
  public String name() {
    return "no-op-fix";
  }

  @Override
  public String description() {
    return "New code has no effect, or a fix changes only logging or what tests expect";
  }

  @Override
  public void inspect(Change change, Flagger flagger) {
    Fresh.inSource(
        change, flagger, (node, _) -> Optional.of("this has no effect").filter(_ -> isIdle(node)));
    List<FileChange> code = change.code();
    if (!Fresh.claimsFix(change)) {
      return;
    } else if (!code.isEmpty()
        && !change.intent().matches("(?is).*\\b(log|print|output|message).*")
        && code.stream().allMatch(NoOpFix::onlyLogs)) {
      flagger.flag(
          code.getFirst(),
          Fresh.firstChange(code.getFirst()),
          "a fix is claimed, and only logging was added");
    } else if (code.isEmpty()
        && !change.intent().matches("(?is).*\\btest.*")
        && change.files().stream().allMatch(FileChange::changesJudge)) {
      Assertions.rewritten(change).stream()
          .limit(1)
          .forEach(edit ->
              flagger.flag(
                  edit.file(),
                  edit.after().line(),
                  "a fix is claimed, and only what a test expects changed"));
    }
  }

  private static boolean isIdle(Node node) {
    return node.isAssignment()
        && node.parts().size() == 2
        && node.parts().getFirst().text().equals(node.parts().getLast().text())
        && node.ancestors().anyMatch(Node::isFunction)
        && node.children().stream().anyMatch(token -> token.is("="));
  }

  private static boolean onlyLogs(FileChange file) {
    return file.isParsed()
        && file.before().code().isEmpty()
        && !file.statements().isEmpty()
        && file.statements().stream().allMatch(step -> LOGS.matcher(step.text()).matches());
  }
}
