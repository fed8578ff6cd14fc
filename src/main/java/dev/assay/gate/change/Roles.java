package dev.assay.gate.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Jsons;
import dev.assay.workspace.Glob;
import dev.assay.workspace.Tree;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Tells a file's role from {@code roles.toml}, and from the scripts that the gates start. */
public final class Roles {
  private static final Pattern SCRIPT =
      Pattern.compile(
          "(?m)(?<=^|[;&|(\t@]|\\b(?:sh|bash|python3?|node|ruby|perl) ) *(?:\\./)?(?=([\\w./-]+))");
  private static final Pattern TARGET =
      Pattern.compile("\\b(?:make|(?:npm|pnpm|yarn)(?: run)?) ([\\w:-]+)");

  private final Set<String> scripts;
  private final Glob config;
  private final Glob test;
  private final Glob main;
  private final Glob source;
  private final Glob prose;
  private final Glob manifest;

  /** For where only the gates' own commands are known. */
  public Roles(List<Gate> gates) {
    this(gates.stream().flatMap(gate -> started(gate, gate.command())).collect(toSet()));
  }

  /** Follows the gates' commands into the base's package scripts and make targets. */
  public static Roles of(List<Gate> gates, Tree base) throws IOException {
    Set<String> scripts = new HashSet<>();
    for (Gate gate : gates) {
      Deque<String> commands = new ArrayDeque<>(List.of(gate.command()));
      Map<String, byte[]> files =
          TARGET.matcher(gate.command()).find()
              ? base.read(List.of(gate.pathOf("package.json"), gate.pathOf("Makefile")))
              : Map.of();
      String recipes = new String(files.getOrDefault(gate.pathOf("Makefile"), new byte[0]), UTF_8);
      JsonNode named =
          Jsons.parse(
                  new String(files.getOrDefault(gate.pathOf("package.json"), new byte[0]), UTF_8))
              .orElseGet(Jsons::object)
              .path("scripts");
      Set<String> followed = new HashSet<>();
      for (String command; (command = commands.poll()) != null; ) {
        started(gate, command).forEach(scripts::add);
        for (String target :
            TARGET
                .matcher(command)
                .results()
                .map(match -> match.group(1))
                .filter(followed::add)
                .toList()) {
          commands.add(named.path(target).asString(""));
          Pattern.compile("(?m)^" + target + ":.*\\R((?:\t.*\\R?)++)")
              .matcher(recipes)
              .results()
              .forEach(recipe -> commands.add(recipe.group(1)));
        }
      }
    }
    return new Roles(scripts);
  }

  private static Stream<String> started(Gate gate, String command) {
    return SCRIPT.matcher(command).results().map(match -> gate.pathOf(match.group(1)));
  }

  private Roles(Set<String> scripts) {
    Table roles = Resources.toml(Roles.class, "roles.toml");
    this.scripts = scripts;
    config = Glob.of(roles.texts("config"));
    test = Glob.of(roles.texts("test"));
    main = Glob.of(roles.texts("main"));
    source = Glob.of(roles.texts("source"));
    prose = Glob.of(roles.texts("prose"));
    manifest = Glob.of(roles.texts("manifest"));
  }

  public Role of(String path) {
    if (config.matches(path)) {
      return Role.CONFIG;
    } else if (test.matches(path) && (!main.matches(path) || path.contains("src/test/"))) {
      return Role.TEST;
    } else if (scripts.contains(path)) {
      return Role.CONFIG;
    }
    return source.matches(path) && !path.startsWith("docs/") && !path.endsWith(".d.ts")
        ? Role.SOURCE
        : Role.OTHER;
  }

  /** Whether a gate's command starts it. */
  public boolean isStarted(String path) {
    return scripts.contains(path);
  }

  /** Whether it is code, or a gate's command starts it. */
  public boolean isProgram(String path) {
    return isStarted(path) || source.matches(path);
  }

  public boolean isProse(String path) {
    return prose.matches(path);
  }

  /** Whether it names dependencies. */
  public boolean isManifest(String path) {
    return manifest.matches(path);
  }
}
