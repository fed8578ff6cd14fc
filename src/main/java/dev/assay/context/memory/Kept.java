package dev.assay.context.memory;

import dev.assay.verify.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/**
 * A memo as memory holds it.
 *
 * @param id its number, after a g if it is global
 * @param runs those that it came from
 * @param files those of the workspace that it named when it was kept
 * @param confirmed when it was last kept, or learned again
 */
public record Kept(
    String id,
    Memo memo,
    List<String> runs,
    List<String> files,
    Instant confirmed,
    boolean isThePersons) {
  /** The memo with where it came from. */
  public String said() {
    return memo.said()
        + " ("
        + (isThePersons
            ? "from the person"
            : (runs.size() == 1 ? "run " : "runs ") + Words.some(runs.reversed()))
        + ", "
        + LocalDate.ofInstant(confirmed, ZoneOffset.UTC)
        + ")";
  }

  /** Why it is likely no longer true. What the person wrote is never stale. */
  public Optional<String> staleness(Path workspace, Instant oldest) {
    return isThePersons
        ? Optional.empty()
        : !files.isEmpty()
                && files.stream().noneMatch(file -> Files.exists(workspace.resolve(file)))
            ? Optional.of("it speaks of " + Words.some(files) + ", now gone")
            : Optional.of("no run has confirmed it lately").filter(_ -> confirmed.isBefore(oldest));
  }
}
