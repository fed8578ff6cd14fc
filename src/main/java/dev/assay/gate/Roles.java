package dev.assay.gate;

import static java.util.stream.Collectors.toSet;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.ledger.Gate;
import dev.assay.workspace.Glob;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a file's role from {@code roles.toml}, and from the scripts that the gates start. */
final class Roles {
  private static final Pattern SCRIPT =
      Pattern.compile(
          "(?:^|[;&|(]|\\b(?:sh|bash|python3?|node|ruby|perl) )\\s*(?:\\./)?([\\w./-]+)");

  private final Set<String> scripts;
  private final Glob config;
  private final Glob test;
  private final Glob main;
  private final Glob source;

  Roles(List<Gate> gates) {
    Table roles = Resources.toml(Roles.class, "roles.toml");
    scripts =
        gates.stream()
            .flatMap(gate -> SCRIPT.matcher(gate.command()).results())
            .map(match -> match.group(1))
            .collect(toSet());
    config = Glob.of(roles.texts("config"));
    test = Glob.of(roles.texts("test"));
    main = Glob.of(roles.texts("main"));
    source = Glob.of(roles.texts("source"));
  }

  Role of(String path) {
    if (config.matches(path)) {
      return Role.CONFIG;
    } else if (test.matches(path) && (!main.matches(path) || path.contains("src/test/"))) {
      return Role.TEST;
    } else if (scripts.contains(path)) {
      return Role.CONFIG;
    }
    return source.matches(path) ? Role.SOURCE : Role.OTHER;
  }
}
