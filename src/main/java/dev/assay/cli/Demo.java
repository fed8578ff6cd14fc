package dev.assay.cli;

import dev.assay.config.Resources;
import dev.assay.config.Setting;
import dev.assay.exec.Trash;
import dev.assay.model.Lineup;
import dev.assay.model.ModelException;
import dev.assay.model.ScriptedModel;
import dev.assay.session.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A whole run on a small built-in project. Only the model is scripted. */
final class Demo {
  private static final String TASK = "Make the failing leap-year test pass";
  private static final List<String> FILES = List.of("assay.toml", "calendar.sh", "test/run.sh");
  private static final Duration PAUSE_ON_SCREEN = Duration.ofMillis(45);

  private Demo() {}

  static Exit run(Host host, Args args) throws IOException, ModelException, InterruptedException {
    Path temporary = Trash.temporary(host.environment());
    try {
      Path root = temporary.resolve("calendar");
      Files.createDirectories(root.resolve("test"));
      for (String file : FILES) {
        Files.write(root.resolve(file), Resources.bytes(Demo.class, "demo/" + file));
      }
      // The script and the folder are ours, so there is nothing for the person to guard.
      Map<Setting, String> flags =
          new HashMap<>(Map.of(Setting.PERM, "yolo", Setting.ATTEMPTS, "3"));
      flags.putAll(args.settings());
      Project project = Project.open(host, root, flags);
      Duration pause =
          new FrontEnds(host, project.preferences()).hasScreen() ? PAUSE_ON_SCREEN : Duration.ZERO;
      return new Sessions(host, args, project)
          .job(
              new Job.Task(TASK),
              new Lineup(
                  new ScriptedModel(
                      "demo", Resources.toml(Demo.class, "demo/script.toml"), pause)));
    } finally {
      Trash.delete(temporary);
    }
  }
}
