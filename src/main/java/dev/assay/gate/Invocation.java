package dev.assay.gate;

import dev.assay.config.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A gate's command with what makes it write its reports added to it. */
final class Invocation {
  private final Path root;
  private final Path out;
  private final Map<String, String> inherited;
  private final Map<String, String> variables = new HashMap<>();
  private String command;

  Invocation(String command, Path root, Path out, Map<String, String> inherited) {
    this.command = command;
    this.root = root;
    this.out = out;
    this.inherited = inherited;
  }

  void add(Report.Probe probe) throws IOException {
    for (String tool : probe.tools()) {
      Files.write(
          Files.createDirectories(out.resolve("tools")).resolve(tool),
          Resources.bytes(Invocation.class, "tools/" + tool));
    }
    command = probe.rewrite(command, root);
    probe
        .variables()
        .forEach(
            (name, template) -> {
              String value =
                  template
                      .replace("{out}", out.toString())
                      .replace("{tools}", out.resolve("tools").toString());
              String existing = variables.getOrDefault(name, inherited.getOrDefault(name, ""));
              String separator =
                  name.endsWith("PATH") ? ":" : name.matches(".*(OPTS|OPTIONS|FLAGS)") ? " " : "";
              variables.put(
                  name,
                  existing.isEmpty() || separator.isEmpty() ? value : value + separator + existing);
            });
  }

  /** Starts to look out for the probe's files, if it has any. */
  Optional<FreshFiles> watch(Report.Probe probe) throws IOException {
    return probe.files().isEmpty()
        ? Optional.empty()
        : Optional.of(new FreshFiles(probe.files().get(), root, out));
  }

  String command() {
    return command;
  }

  Map<String, String> variables() {
    return variables;
  }
}
