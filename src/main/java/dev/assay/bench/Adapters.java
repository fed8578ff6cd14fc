package dev.assay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.assay.config.AtomicFile;
import dev.assay.config.Folders;
import dev.assay.config.Resources;
import dev.assay.config.UsageException;
import dev.assay.ledger.Jsons;
import dev.assay.model.Vendor;
import dev.assay.verify.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** Lays out the Python with which a harness drives this installation of Assay. */
public final class Adapters {
  /** The one that is a text, and no folder. */
  public static final String CARD = "card";

  private static final String ARCHIVE = "assay.tar.gz";

  /** {@code travels} says that it takes the program along to another machine. */
  private record Adapter(List<String> files, boolean travels) {}

  private static final Map<String, Adapter> ALL =
      new TreeMap<>(
          Map.of(
              "harbor", new Adapter(List.of("assay_harbor.py"), true),
              "terminal-bench", new Adapter(List.of("assay_terminal_bench.py"), true),
              "hal", new Adapter(List.of("assay_hal.py", "requirements.txt"), true),
              "exgentic", new Adapter(List.of("assay_exgentic.py"), false),
              "kbench", new Adapter(List.of("assay_kbench.py", "adapter.manifest.json"), false)));

  /** All that {@code assay adapter} takes. */
  public static final List<String> NAMES =
      Stream.concat(ALL.keySet().stream(), Stream.of(CARD)).toList();

  private Adapters() {}

  public static String card() {
    return text("card.md");
  }

  private static String text(String name) {
    return Resources.text(Adapters.class, "adapters/" + name)
        .replace("@VERSION@", Resources.version());
  }

  /** Returns the folder. Each build has its own, so a sweep that is under way keeps its program. */
  public static Path install(String name, Folders folders, List<Vendor> vendors)
      throws IOException {
    Adapter adapter = ALL.get(name);
    if (adapter == null) {
      throw UsageException.unknown("There is no adapter " + name, NAMES);
    }
    Path home = Path.of(System.getProperty("java.home")).resolveSibling("").toRealPath();
    Path launcher = home.resolve("bin/assay");
    if (!Files.isExecutable(launcher)) {
      throw new UsageException("An adapter needs the packaged program; build it with mvn package");
    }
    Path folder =
        Folders.ensure(
            folders
                .state()
                .resolve("adapters")
                .resolve(Sha256.of(Sha256.of(launcher) + home).substring(0, 12))
                .resolve(name));
    for (String file :
        Stream.concat(adapter.files.stream(), Stream.of("assay_common.py")).toList()) {
      AtomicFile.write(folder.resolve(file), text(file).getBytes(UTF_8));
    }
    Map<String, List<String>> keys =
        vendors.stream().collect(toMap(Vendor::name, Vendor::keyVariables));
    Problem.PROVIDER_ALIASES.forEach(
        (alias, vendor) -> keys.putIfAbsent(alias, keys.getOrDefault(vendor, List.of())));
    AtomicFile.write(
        folder.resolve("assay.json"),
        Jsons.bytes(
            Map.of("version", Resources.version(), "program", launcher.toString(), "keys", keys)));
    if (adapter.travels && !Files.exists(folder.resolve(ARCHIVE))) {
      AtomicFile.write(folder.resolve(ARCHIVE), out -> pack(home, out));
    }
    return folder;
  }

  /** Times are kept, since the start-up cache holds only for a jar of the same age. */
  private static void pack(Path home, OutputStream out) throws IOException {
    GzipParameters quick = new GzipParameters();
    quick.setCompressionLevel(Deflater.BEST_SPEED);
    try (TarArchiveOutputStream tar =
            new TarArchiveOutputStream(new GzipCompressorOutputStream(out, quick));
        Stream<Path> paths = Files.walk(home)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        TarArchiveEntry entry = new TarArchiveEntry("assay/" + home.relativize(file));
        entry.setSize(Files.size(file));
        entry.setModTime(Files.getLastModifiedTime(file));
        entry.setMode(Files.isExecutable(file) ? 0755 : 0644);
        tar.putArchiveEntry(entry);
        Files.copy(file, tar);
        tar.closeArchiveEntry();
      }
    }
  }
}
