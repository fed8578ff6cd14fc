package dev.assay.context.map;

import static java.util.Objects.requireNonNull;

import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.exec.Programs;
import dev.assay.exec.Trash;
import dev.assay.syntax.Language;
import dev.assay.testing.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/**
 * Prints how often the files that real commits changed were on the map. Each map is drawn on the
 * commit's parent, for its subject line. The arguments are a count of commits, and clones to spare.
 */
public final class MapBenchmark {
  private static final int MOST_CHANGED = 10;

  private MapBenchmark() {}

  public static void main(String[] args) throws IOException {
    Path state = Files.createTempDirectory("maps");
    for (String clone : Arrays.asList(args).subList(1, args.length)) {
      measure(
          Path.of(clone).toRealPath(), Integer.parseInt(args[0]), new Folders(state, state, state));
    }
    Trash.delete(state);
  }

  private static void measure(Path clone, int count, Folders folders) throws IOException {
    String head = git(clone, "rev-parse HEAD").getFirst();
    List<Long> millis = new ArrayList<>();
    int commits = 0;
    int changed = 0;
    int found = 0;
    int foundWithoutWords = 0;
    int withAny = 0;
    RepoMap.Drawn map = null;
    for (Iterator<String> log =
            git(clone, "log --first-parent --no-merges --min-parents=1 --format=%H%s -5000")
                .iterator();
        commits < count && log.hasNext(); ) {
      String line = log.next();
      List<String> edited =
          git(
                  clone,
                  "diff-tree -r --no-commit-id --name-only --diff-filter=M "
                      + line.substring(0, 40))
              .stream()
              .filter(path -> Language.of(path).isPresent())
              .toList();
      if (!edited.isEmpty() && edited.size() <= MOST_CHANGED) {
        git(clone, "checkout -qf " + line.substring(0, 40) + "^");
        List<String> files = git(clone, "ls-files");
        map = draw(clone, files, folders, line.substring(40), millis);
        int hits = (int) edited.stream().filter(map.files()::contains).count();
        commits++;
        changed += edited.size();
        found += hits;
        withAny += Math.min(1, hits);
        foundWithoutWords +=
            (int)
                edited.stream()
                    .filter(draw(clone, files, folders, "", new ArrayList<>()).files()::contains)
                    .count();
      }
    }
    git(clone, "checkout -qf " + head);
    System.out.printf(
        Locale.ROOT,
        "%s at %.8s: %d files, %d on a map; %d commits, %d%% with a changed file on it; %d%% of %d"
            + " changed files, %d%% by references alone; median %d ms%n",
        clone.getFileName(),
        head,
        requireNonNull(map).all(),
        map.files().size(),
        commits,
        100 * withAny / commits,
        100 * found / changed,
        changed,
        100 * foundWithoutWords / changed,
        millis.stream().sorted().toList().get(commits / 2));
  }

  private static RepoMap.Drawn draw(
      Path clone, List<String> files, Folders folders, String request, List<Long> millis) {
    long started = System.nanoTime();
    try (RepoMap map =
        new RepoMap(
            folders,
            clone,
            () -> files,
            request,
            Integer.parseInt(Setting.MAP_TOKENS.fallback()))) {
      RepoMap.Drawn drawn = map.await().orElseThrow();
      millis.add((System.nanoTime() - started) / 1_000_000);
      return drawn;
    }
  }

  private static List<String> git(Path clone, String arguments) throws IOException {
    Programs.Printed printed = Toolchain.shell(clone, "git " + arguments);
    if (printed.exitCode() != 0) {
      throw new IOException(printed.errors());
    }
    return printed.text().lines().toList();
  }
}
