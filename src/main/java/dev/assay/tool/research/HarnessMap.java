package dev.assay.tool.research;

import static java.util.stream.Collectors.toSet;

import dev.assay.config.Folders;
import dev.assay.config.Settings;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Programs;
import dev.assay.gate.Gates;
import dev.assay.gate.change.Component;
import dev.assay.gate.change.Roles;
import dev.assay.ledger.Jsons;
import dev.assay.model.ToolSpec;
import dev.assay.projection.Row;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.ToolException;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sorts the workspace's files by {@link Component}. It opens none, and names no credential. */
record HarnessMap(
    Settings settings,
    Map<String, String> environment,
    PathPolicy policy,
    Cancellation cancellation)
    implements Lookup {
  private static final int FEW = 5;
  private static final int MANY = 60;
  private static final List<String> NAMES =
      Stream.concat(Arrays.stream(Component.values()).map(Words::of), Stream.of("all")).toList();
  private static final Pattern AROUND_STEM = Pattern.compile("^.*/|\\.[^/]*$");
  private static final Pattern TEST_MARK = Pattern.compile("^tests?|(?:tests?|spec)$|[_-]");

  /** Names that every folder has, and that so tie no test to a file. */
  private static final Set<String> COMMON =
      Set.of("", "index", "init", "main", "mod", "lib", "readme", "packageinfo");

  private record Some(int count, List<String> paths) {
    static Some of(List<String> all, int most) {
      return new Some(all.size(), all.stream().limit(most).map(Printable::line).toList());
    }

    String after(String heading) {
      return count == 0
          ? ""
          : heading
              + ": "
              + String.join(", ", paths)
              + (count > paths.size() ? " and " + (count - paths.size()) + " more" : "");
    }
  }

  private record Part(Component component, Some files, Some tests, Some docs) {
    Row row() {
      return LookupResult.row(
          "component",
          files.count() == 0
              ? Words.of(component) + ", no file"
              : files.after(Words.of(component) + ", " + Words.count(files.count(), "file")),
          tests.after("tests"),
          docs.after("docs"));
    }
  }

  @Override
  public ToolSpec spec() {
    return Lookup.schema()
        .optional("component", Lookup.oneOf(NAMES))
        .of(
            "harness_components",
            "List the workspace's files by the part of an agent harness they belong to, with their"
                + " tests and docs.");
  }

  @Override
  public Effect effect() {
    return Effect.READ;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("component", "all");
  }

  @Override
  public Search plan(Arguments arguments) throws ToolException {
    String name =
        Lookup.among(
            "component",
            subject(arguments).toLowerCase(Locale.ROOT).replaceAll("[ -]", "_"),
            NAMES);
    return () -> map(Words.find(Component.class, name));
  }

  private LookupResult map(Optional<Component> only) throws IOException {
    Roles roles = new Roles(Gates.configured(settings.gates()));
    Map<Component, List<String>> files = new EnumMap<>(Component.class);
    for (String path :
        Inventory.of(policy, new Programs(environment), Folders.from(environment))
            .atBase()
            .files()) {
      cancellation.check();
      // The listing has a credential if git tracks it.
      if (!policy.isCredential(path)) {
        files.computeIfAbsent(Component.of(path, roles), _ -> new ArrayList<>()).add(path);
      }
    }
    List<Part> parts =
        only.map(Set::of).orElseGet(files::keySet).stream()
            .map(component -> part(component, files, only.isPresent() ? MANY : FEW))
            .toList();
    return new LookupResult(
        true,
        "Harness",
        Words.count(parts.stream().mapToInt(part -> part.files().count()).sum(), "file")
            + " in "
            + Words.count(parts.size(), "component")
            + ", told by their paths",
        parts.stream().map(Part::row).toList(),
        Jsons.MAPPER.valueToTree(Map.of("components", parts)),
        Optional.empty());
  }

  /** A test or a page goes with a component if it is named after that or after one of its files. */
  private Part part(Component component, Map<Component, List<String>> files, int most) {
    cancellation.check();
    List<String> own = files.getOrDefault(component, List.of());
    Set<String> stems =
        own.stream().map(HarnessMap::stem).filter(stem -> !COMMON.contains(stem)).collect(toSet());
    Function<Component, Some> related =
        kind ->
            Some.of(
                files.getOrDefault(kind, List.of()).stream()
                    .filter(
                        _ -> component != Component.TEST && component != Component.DOCUMENTATION)
                    .filter(path ->
                        stems.contains(stem(path))
                            || Component.concerning(path).equals(Optional.of(component)))
                    .toList(),
                most);
    return new Part(
        component,
        Some.of(own, most),
        related.apply(Component.TEST),
        related.apply(Component.DOCUMENTATION));
  }

  private static String stem(String path) {
    return TEST_MARK
        .matcher(AROUND_STEM.matcher(path).replaceAll("").toLowerCase(Locale.ROOT))
        .replaceAll("");
  }
}
