package dev.assay.context.memory;

import dev.assay.config.Folders;
import dev.assay.context.Keywords;
import dev.assay.ledger.Scrubber;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is remembered for one workspace, and for all of them. Safe for any thread. */
public final class Memory {
  private static final int LONGEST = 2000;
  private static final int MOST_WORDS = 64;
  private static final double SAME_LESSON = 0.7;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
  private static final Pattern PATH = Pattern.compile("\\w[\\w./-]*\\.\\w+");

  /** Whom a memo is for. */
  public enum Scope {
    PROJECT,
    GLOBAL
  }

  private final Path workspace;
  private final Scrubber scrubber;
  private final InstantSource clock;
  private final MemoStore project;
  private final MemoStore global;

  public Memory(Folders folders, Path workspace, Scrubber scrubber, InstantSource clock) {
    this.workspace = workspace;
    this.scrubber = scrubber;
    this.clock = clock;
    this.project = new MemoStore(folders.ofProject(workspace).resolve("memory.db"), "");
    this.global = new MemoStore(folders.ofProjects().resolve("global.db"), "g");
  }

  /** Whether anything was ever kept. It opens nothing. */
  public boolean exists() {
    return project.exists() || global.exists();
  }

  public List<Kept> all() throws IOException {
    return Stream.concat(project.all().stream(), global.all().stream()).toList();
  }

  /** Up to {@code most} of each scope that speak of the text, the project's first. */
  public List<Kept> search(String text, int most) throws IOException {
    List<String> words =
        WORD.matcher(text)
            .results()
            .map(MatchResult::group)
            .filter(word -> !Keywords.of(word).isEmpty())
            .distinct()
            .limit(MOST_WORDS)
            .toList();
    return Stream.concat(project.search(words, most).stream(), global.search(words, most).stream())
        .toList();
  }

  /** Returns its id. {@code run} is where it came from; with none, it is the person's. */
  public String keep(Scope scope, Memo memo, Optional<String> run) throws IOException {
    List<String> parts = memo.parts().stream().map(part -> scrubber.scrub(part).strip()).toList();
    if (parts.contains("") || memo.said().length() > LONGEST) {
      throw new IOException(
          "Each of a memo's three parts needs some text, and all of them at most 2,000 characters");
    }
    Memo clean =
        memo instanceof Memo.Note
            ? new Memo.Note(parts.get(0), parts.get(1), parts.get(2))
            : new Memo.Fact(parts.get(0), parts.get(1), parts.get(2));
    List<String> files =
        PATH.matcher(clean.said())
            .results()
            .map(MatchResult::group)
            .filter(path -> scope == Scope.PROJECT && workspace.resolve(path).toFile().isFile())
            .toList();
    return (scope == Scope.PROJECT ? project : global).keep(clean, run, files, clock.instant());
  }

  /** Says whether there was such a memo. */
  public boolean forget(String id) throws IOException {
    return project.forget(id) || global.forget(id);
  }

  public List<Kept> lessons() throws IOException {
    return project.all().stream()
        .filter(kept -> kept.memo() instanceof Memo.Note note && note.room().equals(Memo.LESSONS))
        .toList();
  }

  /**
   * Keeps what a run taught. A lesson that is known in much the same words is confirmed instead.
   */
  public void learn(String run, List<Memo.Note> lessons) throws IOException {
    for (Memo.Note lesson : lessons) {
      keep(
          Scope.PROJECT,
          lessons().stream()
              .map(Kept::memo)
              .filter(known -> saysTheSame(known.parts().getLast(), lesson.text()))
              .findFirst()
              .orElse(lesson),
          Optional.of(run));
    }
    project.markStudied(run);
  }

  private static boolean saysTheSame(String one, String other) {
    Set<String> either = Keywords.of(one + " " + other);
    return Keywords.of(one).stream().filter(Keywords.of(other)::contains).count()
            >= SAME_LESSON * either.size()
        && denies(one) == denies(other);
  }

  private static boolean denies(String text) {
    return text.matches("(?is).*(\\b(not|no|never)|n't)\\b.*");
  }

  /** The runs that lessons have been drawn from. */
  public Set<String> studied() throws IOException {
    return project.studied();
  }
}
