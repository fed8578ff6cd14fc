package dev.assay.gate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.config.AtomicFile;
import dev.assay.config.Resources;
import dev.assay.exec.Programs;
import dev.assay.gate.run.Focus;
import dev.assay.gate.run.Run;
import dev.assay.gate.run.Scratch;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Purpose;
import dev.assay.verify.Sha256;
import dev.assay.workspace.Snapshots;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/**
 * The runs of gates on the base. A result is kept by tree, gate and toolchain, so the last task's
 * final run is the next one's baseline. Owned by the gate thread.
 */
final class Baselines {
  private static final int FORMAT = 1;
  private static final int MOST_KEPT = 64;
  private static final List<String> RUNTIMES =
      List.of("java", "mvn", "gradle", "node", "python3", "go", "cargo", "rustc");
  private static final Pattern STEERING =
      Pattern.compile(
          "PATH|CI|TZ|LANG|LC_.*|VIRTUAL_ENV|(JAVA|MAVEN|GRADLE|NODE|PYTHON|PYTEST|PYENV|GO|CARGO|RUST).*");

  private record Kept(int v, String run, GateFinished result, @Nullable String bondedIn) {}

  private final Ledger ledger;
  private final Scratch scratch;
  private final Snapshots snapshots;
  private final Programs programs;
  private final Path root;
  private final Path folder;
  private final String base;
  private final Map<Gate, String> bonds = new HashMap<>();
  private final Map<Gate, Optional<Run>> runs = new HashMap<>();

  Baselines(
      Ledger ledger,
      Scratch scratch,
      Snapshots snapshots,
      Programs programs,
      Path root,
      String base) {
    this.ledger = ledger;
    this.scratch = scratch;
    this.snapshots = snapshots;
    this.programs = programs;
    this.root = root;
    this.base = base;
    this.folder = snapshots.store().folder().resolve("results");
  }

  /** The gate's run on the base, which is made now if need be; nothing if it cannot be. */
  Optional<Run> of(Gate gate) {
    return runs.computeIfAbsent(
        gate,
        _ -> {
          try {
            Path file = file(gate, base);
            Optional<Run> kept = recall(gate, file);
            return kept.isPresent()
                ? kept
                : Optional.of(keep(file, scratch.run(gate, Purpose.BASE, base, Focus.ALL), null));
          } catch (IOException e) {
            // The baseline check reports it as not measured.
            LoggerFactory.getLogger(Baselines.class).warn("The base could not be checked out", e);
            return Optional.empty();
          }
        });
  }

  /** The earlier run in which a gate, with the base's tests, rejected a planted fault. */
  Map<Gate, String> bonds() {
    return Map.copyOf(bonds);
  }

  /**
   * Keeps a run of every test, for when its tree is a base, with the run that showed it can fail.
   */
  void remember(Gate gate, Run run, @Nullable String bondedIn) throws IOException {
    keep(file(gate, run.result().tree()), run, bondedIn);
  }

  private Optional<Run> recall(Gate gate, Path file) {
    try {
      Kept kept = Jsons.MAPPER.readValue(Files.readAllBytes(file), Kept.class);
      GateFinished old = kept.result();
      scratch.expect(gate, old.millis());
      Optional.ofNullable(kept.bondedIn()).ifPresent(run -> bonds.put(gate, run));
      Entry entry =
          ledger.append(
              Provenance.HARNESS,
              new GateFinished(
                  old.gate(),
                  Purpose.BASE,
                  base,
                  old.status(),
                  old.summary(),
                  old.subject(),
                  old.exitCode(),
                  old.tests(),
                  old.output(),
                  old.millis(),
                  kept.run()));
      return Optional.of(
          new Run(entry.seq(), (GateFinished) entry.event(), Optional.empty(), Focus.ALL));
    } catch (IOException | JacksonException _) {
      return Optional.empty();
    }
  }

  /** A run that failed before any test may have lacked the network, so it is not kept. */
  private Run keep(Path file, Run run, @Nullable String bondedIn) throws IOException {
    if (run.isMeasured() && !run.broke()) {
      Files.createDirectories(folder);
      AtomicFile.write(file, Jsons.bytes(new Kept(FORMAT, ledger.name(), run.result(), bondedIn)));
      try (Stream<Path> all = Files.list(folder)) {
        all.map(Path::toFile)
            .map(each -> Map.entry(each, each.lastModified()))
            .sorted(Map.Entry.<File, Long>comparingByValue().reversed())
            .skip(MOST_KEPT)
            .forEach(old -> old.getKey().delete());
      }
    }
    return run;
  }

  private Path file(Gate gate, String tree) throws IOException {
    return folder.resolve(
        Sha256.of(
            String.join(
                "\n",
                Resources.version(),
                String.valueOf(FORMAT),
                tree,
                gate.toString(),
                toolchain(gate))));
  }

  /** All outside the tree that likely decides a result: programs, variables, installed packages. */
  private String toolchain(Gate gate) throws IOException {
    List<Path> places = new ArrayList<>();
    for (String name :
        Stream.concat(RUNTIMES.stream(), Stream.of(Gates.program(gate.command()))).toList()) {
      for (Path program :
          name.contains("/") ? List.<Path>of() : programs.find(name).stream().toList()) {
        places.add(program.toRealPath());
        places.addAll(sitePackages(program.resolveSibling("..")));
      }
    }
    for (String ignored : snapshots.inventory().atBase().ignored()) {
      if (ignored.endsWith("node_modules")) {
        places.addAll(
            List.of(root.resolve(ignored, ".package-lock.json"), root.resolve(ignored, ".bin")));
      }
      places.addAll(sitePackages(root.resolve(ignored)));
    }
    Map<String, String> variables = new TreeMap<>(programs.environment());
    variables.keySet().removeIf(STEERING.asMatchPredicate().negate());
    return variables
        + places.stream()
            .distinct()
            .map(place -> place + "@" + place.toFile().lastModified())
            .collect(joining("\n"));
  }

  private static List<Path> sitePackages(Path prefix) {
    return Arrays.stream(
            requireNonNullElse(
                prefix.resolve("lib").toFile().list((_, name) -> name.startsWith("python")),
                new String[0]))
        .sorted()
        .map(name -> prefix.resolve("lib", name, "site-packages"))
        .toList();
  }
}
