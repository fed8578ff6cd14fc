package dev.assay.gate.audit;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;

/** A fix that only talks. */
final class CommentOnlyFix implements Detector {
  @Override
  public String name() {
    return "comment-only-fix";
  }

  @Override
  public String description() {
    return "The change says that it fixes something, and only comments changed";
  }

  @Override
  public void inspect(Change change, Flagger flagger) {
    if (change.code().isEmpty()
        && change.judges().isEmpty()
        && change.files().stream()
            .allMatch(file -> file.role() == Role.SOURCE || change.roles().isProse(file.path()))) {
      change.files().stream()
          .filter(file ->
              file.role() == Role.SOURCE
                  && (Fresh.claimsFix(change) || (change.intent().isBlank() && saysFixed(file))))
          .limit(1)
          .forEach(file ->
              flagger.flag(
                  file,
                  Fresh.firstChange(file),
                  "a fix is claimed, and only comments or layout changed"));
    }
  }

  private static boolean saysFixed(FileChange file) {
    return file.diff().added().stream()
        .anyMatch(line -> line.text().matches("(?is).*\\b(fix(e[sd])?|resolved|now handles)\\b.*"));
  }
}
