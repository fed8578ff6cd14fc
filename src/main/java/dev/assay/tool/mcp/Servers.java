package dev.assay.tool.mcp;

import static java.util.Objects.requireNonNull;

import dev.assay.exec.Cancellation;
import dev.assay.exec.Programs;
import dev.assay.ledger.Scrubber;
import dev.assay.tool.Tool;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A session's servers. Each is started when a task first wants it, and lasts until it is wanted no
 * more. Safe for any thread.
 */
public final class Servers implements AutoCloseable {
  /** A server's tools, or why there are none. */
  public record Standing(String name, List<Tool> tools, Optional<String> failure) {}

  private final Path root;
  private final Map<ServerSpec, Connection> running = new HashMap<>();
  // So that one which hangs does not hold up every task.
  private final Map<ServerSpec, String> failed = new HashMap<>();

  public Servers(Path root) {
    this.root = root;
  }

  /** Ends all others. */
  public synchronized void keepOnly(Collection<ServerSpec> wanted) {
    for (ServerSpec spec : List.copyOf(running.keySet())) {
      if (!wanted.contains(spec)) {
        requireNonNull(running.remove(spec)).close();
      }
    }
  }

  /**
   * Starts those that are not running, side by side. A server is given no secret that its spec does
   * not name.
   */
  public synchronized List<Standing> open(
      List<ServerSpec> wanted,
      Map<String, String> environment,
      Scrubber scrubber,
      Cancellation cancellation) {
    keepOnly(
        running.entrySet().stream()
            .filter(each -> !each.getValue().hasEnded())
            .map(Map.Entry::getKey)
            .toList());
    for (ServerSpec spec : wanted) {
      spec.fault().ifPresent(why -> failed.put(spec, why));
      if (!running.containsKey(spec)
          && !failed.containsKey(spec)
          && spec.missing(environment).isEmpty()) {
        Map<String, String> offered = new HashMap<>(environment);
        offered.values().removeIf(value -> !scrubber.scrub(value).equals(value));
        try {
          running.put(spec, new Connection(spec.filled(environment), new Programs(offered), root));
        } catch (IOException | IllegalArgumentException e) {
          failed.put(spec, String.valueOf(e.getMessage()));
        }
      }
    }
    return wanted.stream()
        .map(spec -> standing(spec, environment, scrubber, cancellation))
        .toList();
  }

  private Standing standing(
      ServerSpec spec,
      Map<String, String> environment,
      Scrubber scrubber,
      Cancellation cancellation) {
    Connection server = running.get(spec);
    if (server != null) {
      try {
        return new Standing(
            spec.name(),
            server.tools(cancellation).stream()
                .<Tool>map(tool -> new ServerTool(server, tool, cancellation))
                .toList(),
            Optional.empty());
      } catch (IOException e) {
        requireNonNull(running.remove(spec)).close();
        failed.put(spec, scrubber.scrub(String.valueOf(e.getMessage())));
      }
    }
    return new Standing(
        spec.name(),
        List.of(),
        Optional.of(
            failed.getOrDefault(
                spec, "it needs " + Words.some(spec.missing(environment)) + " to be set")));
  }

  /** Has those that failed tried again. */
  public synchronized void forgive() {
    failed.clear();
  }

  @Override
  public synchronized void close() {
    keepOnly(List.of());
  }
}
