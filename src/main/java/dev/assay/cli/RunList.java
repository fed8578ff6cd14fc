package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.ledger.Jsons;
import dev.assay.ui.JsonLines;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Chain;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * The runs in a folder, newest first, as their own files describe them. Nothing here is verified.
 */
final class RunList {
  private static final int MOST_SHOWN = 30;

  private RunList() {}

  static List<Path> in(Path folder) {
    return Arrays.stream(requireNonNullElse(folder.toFile().listFiles(), new File[0]))
        .map(File::toPath)
        .filter(run -> Files.isRegularFile(run.resolve(Chain.FILE)))
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  static void printJson(List<Path> runs, Host host) {
    runs.forEach(run -> new JsonLines(host.out()).print(describe(run)));
  }

  /** Prints the newest, numbered, and returns those. */
  static List<Path> print(List<Path> runs, Host host) {
    List<Path> shown = runs.stream().limit(MOST_SHOWN).toList();
    for (int index = 0; index < shown.size(); index++) {
      JsonNode run = describe(shown.get(index));
      host.out()
          .println(
              Printable.line(
                  String.format(
                      Locale.ROOT,
                      "%2d. %s  %-10s %.70s",
                      index + 1,
                      run.path("run").asText(),
                      run.path("verdict").asText("no bundle"),
                      run.path("task").asText())));
    }
    host.out()
        .println(
            runs.isEmpty()
                ? "There are no runs yet."
                : Words.count(runs.size(), "run")
                    + ". Verdicts are as recorded; opening a run checks it: assay review RUN");
    return shown;
  }

  private static JsonNode describe(Path run) {
    JsonNode start = read(run.resolve(Chain.FILE), true);
    JsonNode manifest = read(run.resolve(BundleFiles.MANIFEST), false);
    ObjectNode line =
        Jsons.object()
            .put("run", String.valueOf(run.getFileName()))
            .put("time", start.path("time").asText())
            .put("task", start.at("/data/task").asText())
            .put("workspace", start.at("/data/workspace").asText());
    return manifest.has("verdict")
        ? line.put("stop", manifest.path("stop").asText())
            .put("verdict", manifest.path("verdict").asText())
            .put("bundle", run.toString())
        : line;
  }

  private static JsonNode read(Path file, boolean firstLine) {
    try (InputStream in =
        Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
      String text = new String(in.readNBytes(1 << 15), UTF_8);
      return Jsons.parse(firstLine ? text.lines().findFirst().orElse("") : text)
          .orElseGet(Jsons::object);
    } catch (IOException _) {
      return Jsons.object();
    }
  }
}
