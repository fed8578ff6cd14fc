package dev.assay.gate.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.assay.syntax.Language;
import dev.assay.syntax.Source;
import dev.assay.syntax.Tables;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import dev.assay.workspace.Tree;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * A whole change.
 *
 * @param tree all the files after it; nothing where only the patch is at hand
 * @param intent what it is said to do: a task, or the subjects of commits
 */
public record Change(List<FileChange> files, Optional<Tree> tree, Roles roles, String intent) {
  public static final int BUDGET_FILES = 12;
  public static final int BUDGET_LINES = 400;

  private static final int MOST_DATA_FILES = 20;
  private static final int LAST_LINE = 1_000_000;

  public static int assertions(List<FileChange> files, Function<FileChange, FileChange.Side> side) {
    return Tables.assertionsRun(
        files.stream().flatMap(file -> side.apply(file).tests().stream()).toList());
  }

  public static boolean isOverBudget(int files, int lines) {
    return files > BUDGET_FILES || lines > BUDGET_LINES;
  }

  /** The change between two trees, with each file parsed whole. */
  public static Change between(Tree before, Tree after, Diff diff, Roles roles, String intent)
      throws IOException {
    List<String> parsable =
        diff.files().stream()
            .map(Diff.File::path)
            .filter(path -> Language.of(path).isPresent())
            .toList();
    Map<String, byte[]> old = before.read(parsable);
    Map<String, byte[]> now = after.read(parsable);
    Set<String> data = testData(before, diff, roles);
    return new Change(
        diff.files().parallelStream()
            .map(file ->
                new FileChange(
                    file,
                    data.contains(file.path()) ? Role.TEST : roles.of(file.path()),
                    parse(file, old),
                    parse(file, now)))
            .toList(),
        Optional.of(after),
        roles,
        intent);
  }

  private static Optional<Source> parse(Diff.File file, Map<String, byte[]> contents) {
    return Optional.ofNullable(contents.get(file.path()))
        .flatMap(bytes -> Source.parse(file.path(), bytes));
  }

  /** A file that tests or gate scripts name and no source does is their data, wherever it lies. */
  private static Set<String> testData(Tree before, Diff diff, Roles roles) throws IOException {
    Set<String> data = new HashSet<>();
    List<Diff.File> candidates =
        diff.files().stream()
            .filter(each ->
                each.fate() != Diff.Fate.ADDED
                    && roles.of(each.path()) == Role.OTHER
                    && !roles.isProse(each.path()))
            .limit(MOST_DATA_FILES)
            .toList();
    Map<String, Set<String>> mentions =
        before.mentions(
            candidates.stream().map(file -> file.path().replaceFirst(".*/", "")).toList());
    for (Diff.File file : candidates) {
      Set<Role> readers =
          mentions.getOrDefault(file.path().replaceFirst(".*/", ""), Set.of()).stream()
              .map(path ->
                  roles.of(path) == Role.CONFIG && roles.isProgram(path)
                      ? Role.TEST
                      : roles.of(path))
              .collect(toSet());
      if (readers.contains(Role.TEST) && !readers.contains(Role.SOURCE)) {
        data.add(file.path());
      }
    }
    return data;
  }

  /** The change as far as a patch alone shows it. Each side is its hunks, at their own lines. */
  public static Change of(Diff diff, Roles roles, String intent) {
    return new Change(
        diff.files().parallelStream()
            .map(file ->
                new FileChange(
                    file,
                    roles.of(file.path()),
                    hunks(file, Diff.Kind.REMOVED, Diff.Line::before)
                        .filter(_ -> file.fate() != Diff.Fate.ADDED),
                    hunks(file, Diff.Kind.ADDED, Diff.Line::after)
                        .filter(_ -> file.fate() != Diff.Fate.DELETED)))
            .toList(),
        Optional.empty(),
        roles,
        intent);
  }

  private static Optional<Source> hunks(
      Diff.File file, Diff.Kind own, ToIntFunction<Diff.Line> number) {
    StringBuilder text = new StringBuilder();
    Deque<String> open = new ArrayDeque<>();
    int next = 1;
    for (Diff.Line line : file.lines()) {
      int at = number.applyAsInt(line);
      if (line.kind() == Diff.Kind.HUNK) {
        close(text, open);
      } else if ((line.kind() == own || line.kind() == Diff.Kind.KEPT)
          && at >= next
          && at < LAST_LINE) {
        text.repeat('\n', at - next).append(line.text()).append('\n');
        next = at + 1;
        line.text()
            .chars()
            .forEach(c -> {
              if (c == '{') {
                open.push("}");
              } else if (c == '(') {
                open.push(")");
              } else if (c == '}' || c == ')') {
                open.poll();
              }
            });
      }
    }
    close(text, open);
    return Source.parse(file.path(), text.toString().getBytes(UTF_8));
  }

  /** A hunk may end inside a function, which parses only once its brackets are closed. */
  private static void close(StringBuilder text, Deque<String> open) {
    open.forEach(text::append);
    open.clear();
  }

  public List<FileChange> code() {
    return files.stream().filter(FileChange::changesCode).toList();
  }

  /** The lines that it takes out anywhere, stripped. One that is added again has only moved. */
  public Set<String> removedLines() {
    return files.stream()
        .flatMap(file -> file.diff().removed().stream())
        .map(line -> line.text().strip())
        .collect(toSet());
  }

  /** The files in which tests or configuration changed. */
  public List<FileChange> judges() {
    return files.stream().filter(FileChange::changesJudge).toList();
  }

  /** Those of the files of the tree that can be parsed. */
  public Map<String, Source> parse(Collection<String> paths) throws IOException {
    Map<String, Source> sources = new LinkedHashMap<>();
    if (tree.isPresent()) {
      tree.get()
          .read(paths.stream().filter(path -> Language.of(path).isPresent()).toList())
          .forEach((path, bytes) ->
              Source.parse(path, bytes).ifPresent(source -> sources.put(path, source)));
    }
    return sources;
  }

  public static String some(Collection<FileChange> files) {
    return Words.some(files.stream().map(FileChange::path).toList());
  }
}
