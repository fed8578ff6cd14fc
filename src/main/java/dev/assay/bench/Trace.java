package dev.assay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.assay.config.UsageException;
import dev.assay.ledger.Codec;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Records;
import dev.assay.ledger.Scrubber;
import dev.assay.signal.Assessment;
import dev.assay.verify.Sha256;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The folder in which a run is written out for a benchmark's own tools. */
public final class Trace {
  private static final String MANIFEST = "submission-bundle-manifest.json";
  private static final List<String> FILES =
      List.of(
          "summary.json",
          "trace.jsonl",
          "worktree.patch",
          "git-status.txt",
          "change-evaluation.json",
          "agent-context-compiled.jsonl",
          "open-agent-leaderboard-draft.json",
          "trajectory.json",
          MANIFEST);

  private final Path folder;

  /** Refuses a folder that cannot be written, before a run has been spent on it. */
  public Trace(Path given, Path workspace) throws IOException {
    try {
      folder = Files.createDirectories(given).toRealPath();
    } catch (IOException e) {
      throw new UsageException(
          "--benchmark-trace-dir " + given + " cannot be made a folder: " + e, e);
    }
    if (!Files.isWritable(folder)) {
      throw new UsageException(
          "--benchmark-trace-dir " + given + " is not a folder that you can write");
    }
    // Inside a workspace, one run's trace must not become part of the next one's patch.
    if (folder.startsWith(workspace)
        && !folder.equals(workspace)
        && requireNonNull(folder.toFile().list()).length == 0) {
      Files.writeString(folder.resolve(".gitignore"), "*\n");
    }
  }

  /** The patch and the status must be scrubbed already, as the records are. */
  public void write(Records run, String patch, String status) throws IOException {
    // It may lie in the workspace, where a command could have put a link in its place.
    if (!Files.createDirectories(folder).toRealPath().equals(folder)) {
      throw new IOException(folder + " has become a link");
    }
    setAsideEarlier(run);
    Summaries summaries = new Summaries(run, new Assessment(run), Totals.of(run));
    Map<String, String> digests = new TreeMap<>();
    for (String name : FILES) {
      Stream<String> parts =
          switch (name) {
            case "summary.json" -> pretty(summaries.summary());
            case "trace.jsonl" -> run.all().map(entry -> line(Codec.outward(entry)));
            case "worktree.patch" -> Stream.of(patch);
            case "git-status.txt" -> Stream.of(status);
            case "change-evaluation.json" -> pretty(summaries.changeEvaluation());
            case "agent-context-compiled.jsonl" -> Stream.of(line(summaries.compiled()));
            case "open-agent-leaderboard-draft.json" -> pretty(summaries.leaderboardDraft());
            case "trajectory.json" -> pretty(Atif.of(run, summaries.totals()));
            default ->
                pretty(
                    summaries
                        .manifest(digests)
                        .put("patch_is_scrubbed", !Scrubber.markersIn(patch).isEmpty()));
          };
      try (OutputStream out =
          new BufferedOutputStream(
              Files.newOutputStream(folder.resolve(name), StandardOpenOption.CREATE_NEW))) {
        for (Iterator<String> each = parts.iterator(); each.hasNext(); ) {
          out.write(each.next().getBytes(UTF_8));
        }
      }
      digests.put(name, Sha256.of(folder.resolve(name)));
    }
  }

  private static String line(JsonNode node) {
    return new String(Jsons.bytes(node), UTF_8) + "\n";
  }

  private static Stream<String> pretty(JsonNode node) {
    return Stream.of(Jsons.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(node), "\n");
  }

  /** The folder always holds the latest run, and an earlier one moves into a folder of its own. */
  private void setAsideEarlier(Records run) throws IOException {
    List<String> there =
        FILES.stream().filter(name -> Files.exists(folder.resolve(name), NOFOLLOW_LINKS)).toList();
    if (there.isEmpty()) {
      return;
    }
    Path manifest = folder.resolve(MANIFEST);
    String name =
        Jsons.parse(Files.isRegularFile(manifest) ? Files.readString(manifest, ISO_8859_1) : "")
            .map(json -> json.path("run").asString(""))
            .filter(earlier -> earlier.matches("\\w[\\w-]{0,60}"))
            .orElse("before-" + run.start().run());
    Path aside =
        Files.exists(folder.resolve(name), NOFOLLOW_LINKS)
            ? Files.createTempDirectory(folder, name + "-")
            : Files.createDirectory(folder.resolve(name));
    for (String each : there) {
      Files.move(folder.resolve(each), aside.resolve(each));
    }
  }
}
