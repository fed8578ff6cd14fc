package dev.assay.gate.change;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import java.util.List;
import java.util.Optional;

/** The part of an agent's harness that a file belongs to, going by its path alone. */
public enum Component {
  SYSTEM_PROMPT,
  TOOL_DESCRIPTION,
  TOOL_IMPLEMENTATION,
  MIDDLEWARE,
  SKILL,
  SUBAGENT,
  MEMORY,
  ADAPTER,
  TEST,
  DEPENDENCY,
  DOCUMENTATION,
  CONFIGURATION,
  PRODUCT_SOURCE,
  OTHER;

  private record Rule(Component component, Glob glob) {}

  private static final Table GLOBS = Resources.toml(Component.class, "components.toml");
  private static final List<Rule> ANYWHERE = rules(GLOBS.table("anywhere"));
  private static final List<Rule> CODE = rules(GLOBS.table("code"));

  private static List<Rule> rules(Table table) {
    return table.keys().stream()
        .map(key ->
            new Rule(Words.find(Component.class, key).orElseThrow(), Glob.of(table.texts(key))))
        .toList();
  }

  /** {@code path} is relative to the workspace. */
  public static Component of(String path, Roles roles) {
    Role role = roles.of(path);
    if (role == Role.TEST) {
      return TEST;
    } else if (roles.isManifest(path)) {
      return DEPENDENCY;
    }
    return first(ANYWHERE, path).orElseGet(() -> byRole(path, role, roles));
  }

  /** What the file would belong to by its name, were it neither a test nor prose. */
  public static Optional<Component> concerning(String path) {
    return first(ANYWHERE, path).or(() -> first(CODE, path));
  }

  private static Component byRole(String path, Role role, Roles roles) {
    // Roles counts git's own files and .github as prose, since no test reads them.
    if (role == Role.CONFIG || (path.startsWith(".git") && !path.endsWith(".md"))) {
      return CONFIGURATION;
    } else if (role != Role.SOURCE && roles.isProse(path)) {
      return DOCUMENTATION;
    }
    return first(CODE, path).orElse(role == Role.SOURCE ? PRODUCT_SOURCE : OTHER);
  }

  private static Optional<Component> first(List<Rule> rules, String path) {
    return rules.stream()
        .filter(rule -> rule.glob().matches(path))
        .findFirst()
        .map(Rule::component);
  }
}
