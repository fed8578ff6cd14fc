package dev.assay.tool.mcp;

import static java.util.stream.Collectors.toMap;

import dev.assay.config.Table;
import dev.assay.config.UsageException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How one server is reached: by a command, or at a URL.
 *
 * @param variables its environment for a command, and its headers for a URL
 * @param tools those of its tools that are offered; with none named, all
 * @param fault the mistake in its settings, if there is one
 */
public record ServerSpec(
    String name,
    List<String> command,
    String url,
    Map<String, String> variables,
    List<String> tools,
    Duration timeout,
    Optional<String> fault) {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);
  private static final String REFERENCE = "\\$\\{(\\w+)}";

  public ServerSpec(String name, List<String> command, String url, Map<String, String> variables) {
    this(name, command, url, variables, List.of(), DEFAULT_TIMEOUT, Optional.empty());
  }

  /** The servers of these {@code [mcp]} tables. Of two with one name, the later wins. */
  public static List<ServerSpec> configured(List<Table> tables) {
    Map<String, Table> byName = new LinkedHashMap<>();
    tables.forEach(table -> table.keys().forEach(name -> byName.put(name, table)));
    return byName.entrySet().stream()
        .flatMap(each -> read(each.getKey(), each.getValue()))
        .toList();
  }

  private static Stream<ServerSpec> read(String name, Table all) {
    try {
      return all.table(name).flag("enabled", true)
          ? Stream.of(of(name, all.table(name)))
          : Stream.empty();
    } catch (UsageException e) {
      return Stream.of(
          new ServerSpec(
              name,
              List.of(),
              "",
              Map.of(),
              List.of(),
              DEFAULT_TIMEOUT,
              Optional.ofNullable(e.getMessage())));
    }
  }

  private static ServerSpec of(String name, Table server) {
    boolean isRemote = server.has("url");
    server.only(
        isRemote
            ? List.of("url", "headers", "tools", "timeout_sec", "enabled")
            : List.of("command", "args", "env", "url", "tools", "timeout_sec", "enabled"));
    Table variables = server.table(isRemote ? "headers" : "env");
    return new ServerSpec(
        name,
        isRemote
            ? List.of()
            : Stream.concat(Stream.of(server.text("command")), server.texts("args").stream())
                .toList(),
        server.optionalText("url").orElse(""),
        variables.keys().stream().collect(toMap(key -> key, variables::text)),
        server.texts("tools"),
        Duration.ofSeconds(server.count("timeout_sec", (int) DEFAULT_TIMEOUT.toSeconds())),
        Optional.empty());
  }

  /** The variables that it names as <code>${NAME}</code>, and that are not set. */
  public List<String> missing(Map<String, String> environment) {
    return Stream.of(command, List.of(url), variables.values())
        .flatMap(Collection::stream)
        .flatMap(text -> Pattern.compile(REFERENCE).matcher(text).results())
        .map(match -> match.group(1))
        .filter(variable -> environment.getOrDefault(variable, "").isEmpty())
        .distinct()
        .toList();
  }

  /** With the values of those variables in place. */
  ServerSpec filled(Map<String, String> environment) {
    UnaryOperator<String> fill =
        text ->
            Pattern.compile(REFERENCE)
                .matcher(text)
                .replaceAll(match ->
                    Matcher.quoteReplacement(environment.getOrDefault(match.group(1), "")));
    return new ServerSpec(
        name,
        command.stream().map(fill).toList(),
        fill.apply(url),
        variables.entrySet().stream()
            .collect(toMap(Map.Entry::getKey, each -> fill.apply(each.getValue()))),
        tools,
        timeout,
        fault);
  }
}
