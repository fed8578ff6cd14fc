package dev.assay.context.map;

import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Folders;
import dev.assay.context.map.OutlineFile.Seen;
import dev.assay.exec.Cancellation;
import dev.assay.syntax.Language;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** A map of the repository for one request, drawn on a thread of its own. */
public final class RepoMap implements AutoCloseable {
  /** With fewer source files, a model finds its way sooner by listing them. */
  private static final int FEWEST_FILES = 100;

  private static final String CACHE = "outlines";
  private static final int MOST_NAMES = 5;
  private static final int CHARACTERS_PER_TOKEN = 4;
  private static final Duration WARM_WAIT = Duration.ofSeconds(2);

  /** A finished map. {@code files} are those on it, of {@code all} source files. */
  public record Drawn(String text, List<String> files, int all) {}

  private record Draft(Map<String, Seen> outlines, Optional<Drawn> map) {}

  private final OutlineFile cache;
  private final boolean isWarm;
  private final Cancellation stopping = new Cancellation();
  private final CompletableFuture<Optional<Drawn>> drawn = new CompletableFuture<>();
  private final Thread thread;

  /** Starts drawing. {@code files} gives the workspace's, and may take its time. */
  public RepoMap(
      Folders folders, Path root, Supplier<Collection<String>> files, String request, int tokens) {
    this.cache = new OutlineFile(folders.ofProject(root).resolve(CACHE));
    this.isWarm = cache.file().toFile().exists();
    this.thread =
        Thread.ofPlatform()
            .name("map")
            .daemon()
            .unstarted(() -> {
              try {
                draw(root, files, request, tokens);
              } catch (IOException | RuntimeException e) {
                if (!stopping.isCancelled()) {
                  LoggerFactory.getLogger(RepoMap.class).warn("No map could be drawn", e);
                }
              } finally {
                drawn.complete(Optional.empty());
              }
            });
    thread.start();
  }

  private void draw(Path root, Supplier<Collection<String>> files, String request, int tokens)
      throws IOException {
    Map<String, Seen> known = isWarm ? cache.read() : Map.of();
    // Listing the files takes as long as drawing, and most often they are the ones from last time.
    List<String> before = List.copyOf(known.keySet());
    Optional<Draft> guess =
        isWarm ? Optional.of(draft(root, known, before, request, tokens)) : Optional.empty();
    List<String> sources =
        files.get().stream()
            .filter(path -> Language.of(path).isPresent() && path.indexOf('\n') < 0)
            .toList();
    if (sources.size() < FEWEST_FILES) {
      Files.deleteIfExists(cache.file());
      return;
    }
    Draft draft =
        guess
            .filter(_ -> sources.equals(before))
            .orElseGet(() ->
                draft(root, guess.map(Draft::outlines).orElse(known), sources, request, tokens));
    drawn.complete(draft.map());
    // Also when it was stopped, so that short runs finish the work between them.
    if (!draft.outlines().equals(known)) {
      cache.write(draft.outlines().values());
    }
  }

  private Draft draft(
      Path root, Map<String, Seen> known, List<String> paths, String request, int tokens) {
    Map<String, Seen> outlines = new Indexer(root, known, stopping).outline(paths);
    return new Draft(
        outlines,
        stopping.isCancelled()
            ? Optional.empty()
            : Optional.of(
                fit(
                    new Ranking(List.copyOf(outlines.values()), request),
                    outlines.size(),
                    (long) tokens * CHARACTERS_PER_TOKEN)));
  }

  /** As many of the best files as there is room for, each folder named once. */
  private static Drawn fit(Ranking ranking, int all, long room) {
    Map<String, StringBuilder> folders = new LinkedHashMap<>();
    List<String> shown = new ArrayList<>();
    long left = room;
    for (Seen file : ranking.files()) {
      int cut = file.path().lastIndexOf('/') + 1;
      String folder = cut == 0 ? "./" : file.path().substring(0, cut);
      List<String> names = ranking.names(file, MOST_NAMES);
      String line =
          "\n "
              + file.path().substring(cut)
              + (names.isEmpty() ? "" : ": " + String.join(" ", names));
      left -= line.length() + (folders.containsKey(folder) ? 0 : folder.length() + 1);
      if (left < 0) {
        break;
      }
      folders.computeIfAbsent(folder, _ -> new StringBuilder(folder)).append(line);
      shown.add(file.path());
    }
    return new Drawn(String.join("\n", folders.values()), shown, all);
  }

  /**
   * Removes the caches that were last written before then. Memory, which lies beside them, stays.
   */
  public static void forgetUnused(Folders folders, Instant oldest) throws IOException {
    for (File project :
        requireNonNullElse(
            folders.ofProjects().toFile().listFiles(File::isDirectory), new File[0])) {
      if (new File(project, CACHE).lastModified() < oldest.toEpochMilli()) {
        Files.deleteIfExists(project.toPath().resolve(CACHE));
      }
    }
  }

  /**
   * Gives a map that was drawn before a moment to be brought up to date. A first one is not waited
   * for.
   */
  public void awaitIfWarm() {
    if (isWarm) {
      drawn
          .copy()
          .completeOnTimeout(Optional.empty(), WARM_WAIT.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    }
  }

  /** Nothing while it is being drawn, and for a small repository. */
  public Optional<Drawn> ifReady() {
    return drawn.getNow(Optional.empty());
  }

  /** Waits, however long it takes. */
  public Optional<Drawn> await() {
    return drawn.join();
  }

  /** Stops, and keeps what has been outlined. */
  @Override
  public void close() {
    stopping.cancel();
    try {
      thread.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
