package dev.assay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.config.Folders;
import dev.assay.config.Lease;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.context.map.RepoMap;
import dev.assay.exec.Programs;
import dev.assay.exec.Trash;
import dev.assay.session.RunStore;
import dev.assay.session.StoredRun;
import dev.assay.verify.Chain;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import dev.assay.workspace.Checkout;
import dev.assay.workspace.Store;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * {@code assay gc}: removes old sessions, what killed runs left, and snapshots that nothing needs.
 */
final class Collecting {
  private static final Pattern TREE =
      Pattern.compile("\"(?:tree|start|from|to)\":\"([0-9a-f]{40})\"");
  private static final Duration TO_BEGIN = Duration.ofHours(1);

  private final Host host;
  private final Folders folders;
  private final RunStore store;
  private final Instant oldest;
  private final boolean isDry;

  Collecting(Host host, Args args) {
    this.host = host;
    this.folders = Folders.from(host.environment());
    this.store = new RunStore(folders);
    Settings settings =
        Settings.load(args.settings(), host.environment(), folders.config(), folders);
    this.oldest = Instant.now().minus(Duration.ofDays(settings.count(Setting.KEEP_DAYS)));
    this.isDry = args.has(Flag.DRY_RUN);
  }

  Exit run() throws IOException {
    Set<String> kept = new HashSet<>(store.saved().values());
    List<StoredRun> runs = store.allBegun();
    runs.forEach(StoredRun::requireKnownFormat);
    runs.stream()
        .filter(run -> run.isRunning() || lastWritten(run).isAfter(oldest))
        .forEach(run -> kept.add(run.summary().session()));
    int removed = 0;
    int cleared = 0;
    for (StoredRun run : runs) {
      boolean neverBegan =
          run.folder().resolve(Chain.FILE).toFile().length() == 0
              && lastWritten(run).isBefore(Instant.now().minus(TO_BEGIN));
      boolean goes = neverBegan || !kept.contains(run.summary().session());
      Optional<Lease> lease =
          isDry ? Optional.empty() : run.isRunning() ? Optional.empty() : run.lease();
      if (lease.isPresent()) {
        try (var _ = lease.get()) {
          cleared += clear(run);
          if (goes) {
            Trash.delete(run.folder());
            Trash.delete(run.notes());
          }
        }
      }
      if (goes && (isDry || lease.isPresent())) {
        removed++;
        host.out().println(Printable.line((isDry ? "would remove " : "removed ") + run.name()));
      }
    }
    if (!isDry) {
      pruneSnapshots();
      RepoMap.forgetUnused(folders, oldest);
    }
    host.out()
        .println(
            (isDry ? "Would remove " : "Removed ")
                + Words.count(removed, "run")
                + (cleared == 0 ? "" : " and " + Words.count(cleared, "temporary folder"))
                + ". Kept: "
                + Words.count(runs.size() - removed, "run")
                + ", in sessions that are recent or saved.");
    return Exit.OK;
  }

  /** One damaged run is no reason to leave the others. */
  private int clear(StoredRun run) {
    try {
      return (run.clearLeftovers() ? 1 : 0) + run.clearWorkTrees();
    } catch (IOException e) {
      host.out().println(Printable.line("warning: " + e.getMessage()));
      return 0;
    }
  }

  private static Instant lastWritten(StoredRun run) {
    File ledger = run.folder().resolve(Chain.FILE).toFile();
    return Instant.ofEpochMilli((ledger.exists() ? ledger : run.notes().toFile()).lastModified());
  }

  private void pruneSnapshots() throws IOException {
    Set<String> trees = new HashSet<>();
    Set<Path> inUse = new HashSet<>();
    for (StoredRun run : store.all()) {
      inUse.add(Store.folderFor(folders, Path.of(run.summary().workspace())));
      // By pattern, so that a damaged ledger keeps its snapshots too.
      try (Stream<String> lines = Files.lines(run.folder().resolve(Chain.FILE), ISO_8859_1)) {
        lines
            .flatMap(line -> TREE.matcher(line).results())
            .forEach(tree -> trees.add(tree.group(1)));
      }
    }
    try (DirectoryStream<Path> projects = Files.newDirectoryStream(folders.ensure("projects"))) {
      for (Path project : projects) {
        if (!inUse.contains(project)) {
          // The failures that the person accepted stay.
          for (String part : List.of(Checkout.CACHES, "results", "index")) {
            Trash.delete(project.resolve(part));
          }
        }
        if (Files.exists(project.resolve("HEAD"))) {
          Store.prune(new Programs(host.environment()), project, trees);
        }
      }
    }
  }
}
