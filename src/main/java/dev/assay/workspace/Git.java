package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The {@code git} program, aimed at one repository. */
final class Git {
  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  private final Programs programs;
  private final Path folder;
  private final Map<String, String> variables;

  private Git(Programs programs, Path folder, Map<String, String> variables) {
    this.programs = programs;
    this.folder = folder;
    this.variables = variables;
  }

  /** The person's own repository, if there is one. It is only ever read. */
  static Git ofWorkspace(Programs programs, Path root) {
    return new Git(programs, root, Map.of("GIT_OPTIONAL_LOCKS", "0"));
  }

  /** The private store, blind to the person's git settings, with an index for {@code workTree}. */
  static Git ofStore(Programs programs, Path store, Path workTree, Path index) {
    return new Git(
        programs,
        workTree,
        Map.of(
            "GIT_DIR",
            store.toString(),
            "GIT_WORK_TREE",
            workTree.toString(),
            "GIT_INDEX_FILE",
            index.toString(),
            "GIT_CONFIG_GLOBAL",
            "/dev/null",
            "GIT_CONFIG_NOSYSTEM",
            "1",
            "GIT_LITERAL_PATHSPECS",
            "1"));
  }

  Git with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(variables);
    all.putAll(more);
    return new Git(programs, folder, all);
  }

  String text(String... arguments) throws IOException {
    return new String(run(new byte[0], List.of(arguments)), UTF_8).strip();
  }

  /** The output of a command that was given {@code -z}. */
  List<String> items(String... arguments) throws IOException {
    return Arrays.stream(new String(run(new byte[0], List.of(arguments)), UTF_8).split("\0", -1))
        .filter(item -> !item.isEmpty())
        .toList();
  }

  /** Runs a command that reads {@code -z} items from its input. */
  void feed(Collection<String> items, String... arguments) throws IOException {
    if (!items.isEmpty()) {
      run((String.join("\0", items) + "\0").getBytes(UTF_8), List.of(arguments));
    }
  }

  /** The output, or nothing if git says no. */
  Optional<String> ask(String... arguments) throws IOException {
    Programs.Printed printed = Programs.run(builder(List.of(arguments)), new byte[0], TIMEOUT);
    return printed.exitCode() == 0 ? Optional.of(printed.text().strip()) : Optional.empty();
  }

  byte[] run(byte[] input, List<String> arguments) throws IOException {
    return run(input, arguments, UnaryOperator.identity());
  }

  /** {@code redirect} sends what is too large for memory through a file. */
  byte[] run(byte[] input, List<String> arguments, UnaryOperator<ProcessBuilder> redirect)
      throws IOException {
    Programs.Printed printed = Programs.run(redirect.apply(builder(arguments)), input, TIMEOUT);
    if (printed.exitCode() != 0) {
      throw new IOException("git " + arguments.getFirst() + " failed: " + printed.errors());
    }
    return printed.bytes();
  }

  private ProcessBuilder builder(List<String> arguments) throws IOException {
    // A repository's own settings could name a program to run as its file monitor.
    List<String> command = new ArrayList<>(List.of("git", "-c", "core.fsmonitor=false"));
    command.addAll(arguments);
    ProcessBuilder builder = programs.builder(command).directory(folder.toFile());
    builder.environment().keySet().removeAll(Programs.GIT_HOOK_VARIABLES);
    builder.environment().putAll(variables);
    return builder;
  }
}
