package dev.assay.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toCollection;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.exec.Programs;
import dev.assay.ledger.Gate;
import dev.assay.workspace.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a project's gates by {@code ecosystems.toml}, which explains how. */
public final class Ecosystems {
  private static final int DEEPEST_PROJECT = 3;
  private static final long LARGEST_FILE = 1 << 20;
  private static final int MOST_FILES_READ = 50;

  private final Table choices;
  private final Programs programs;
  private final Path folder;
  private final Collection<String> paths;
  private final List<String> atTheTop;

  private Ecosystems(Table choices, Programs programs, Path folder, Collection<String> paths) {
    this.choices = choices;
    this.programs = programs;
    this.folder = folder;
    this.paths = paths;
    this.atTheTop = paths.stream().filter(path -> path.indexOf('/') < 0).toList();
  }

  /** The gates of the project at {@code root}, whose files are {@code paths}. */
  public static List<Gate> detect(Path root, Collection<String> paths, Programs programs) {
    Table all = Resources.toml(Ecosystems.class, "ecosystems.toml");
    Glob notProjects = Glob.of(all.texts("not_projects"));
    List<Table> ecosystems =
        all.keys().stream()
            .filter(key -> all.node().path(key).has("gates"))
            .map(all::table)
            .toList();
    // One pass over the paths, of which there may be very many, serves all ecosystems.
    Glob anyManifest =
        Glob.of(ecosystems.stream().flatMap(each -> each.texts("manifests").stream()).toList());
    List<String> shallow =
        paths.stream().filter(anyManifest::matches).filter(Ecosystems::isShallow).toList();
    Map<String, Gate> gates = new LinkedHashMap<>();
    for (Table ecosystem : ecosystems) {
      Glob manifests = Glob.of(ecosystem.texts("manifests"));
      Set<String> projects =
          shallow.stream()
              .filter(manifests::matches)
              .map(path -> path.replaceFirst("[^/]*$", ""))
              .filter(prefix -> prefix.isEmpty() || !notProjects.matches(prefix))
              .collect(toCollection(TreeSet::new));
      List<String> covered = new ArrayList<>();
      for (String prefix : Stream.concat(Stream.of(""), projects.stream()).distinct().toList()) {
        if (ecosystem.flag("nested", false) || covered.stream().noneMatch(prefix::startsWith)) {
          // With no manifest of its own, the top does not take the files of projects below it.
          Collection<String> own =
              prefix.isEmpty() && (projects.isEmpty() || projects.contains(prefix))
                  ? paths
                  : paths.stream()
                      .filter(path ->
                          path.startsWith(prefix)
                              && (projects.contains(prefix)
                                  || projects.stream().noneMatch(path::startsWith)))
                      .map(path -> path.substring(prefix.length()))
                      .toList();
          List<Gate> found =
              new Ecosystems(all.table("choices"), programs, root.resolve(prefix), own)
                  .gates(ecosystem, prefix);
          found.forEach(gate -> gates.putIfAbsent(gate.name(), gate));
          if (found.stream().anyMatch(Gate::tests)) {
            covered.add(prefix);
          }
        }
      }
    }
    return List.copyOf(gates.values());
  }

  private static boolean isShallow(String path) {
    return path.chars().filter(c -> c == '/').count() <= DEEPEST_PROJECT;
  }

  private List<Gate> gates(Table ecosystem, String prefix) {
    Map<String, Gate> found = new LinkedHashMap<>();
    for (Table gate : ecosystem.tables("gates")) {
      String name = gate.text("name");
      if (!found.containsKey(gate.optionalText("instead_of").orElse(name)) && applies(gate)) {
        found.put(
            name,
            Gates.gate(
                prefix + name, chosen(gate.text("command")), prefix.replaceFirst("/$", ""), gate));
      }
    }
    return List.copyOf(found.values());
  }

  private String chosen(String template) {
    String text = template;
    for (String name : choices.keys()) {
      if (text.contains("{" + name + "}")) {
        text =
            text.replace(
                "{" + name + "}",
                choices.tables(name).stream()
                    .filter(this::applies)
                    .findFirst()
                    .orElseThrow()
                    .text("value"));
      }
    }
    return text;
  }

  private boolean applies(Table entry) {
    return entry.tables("when").stream().allMatch(this::shows)
        && (!entry.has("any") || entry.tables("any").stream().anyMatch(this::shows));
  }

  private boolean shows(Table clue) {
    if (clue.has("program")) {
      return programs.canStart(chosen(clue.text("program")), folder);
    }
    String file = clue.text("file");
    Stream<String> candidates =
        file.matches("[\\w./-]+")
            ? Stream.of(file).filter(path -> Files.exists(folder.resolve(path)))
            : (file.contains("/") ? paths : atTheTop)
                .stream().filter(Glob.of(List.of("/" + file))::matches);
    return candidates
        .limit(MOST_FILES_READ)
        .anyMatch(path ->
            clue.optionalText("contains")
                .map(pattern -> contains(folder.resolve(path), pattern))
                .orElse(true));
  }

  private static boolean contains(Path file, String pattern) {
    try {
      return Files.isRegularFile(file)
          && Files.size(file) <= LARGEST_FILE
          && Pattern.compile(pattern).matcher(Files.readString(file, ISO_8859_1)).find();
    } catch (IOException | StackOverflowError _) {
      return false;
    }
  }
}
