package dev.assay.speed;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Turn;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Work on large inputs, each at its size and at a tenth of it. */
final class LargeInputs {
  private LargeInputs() {}

  /** A task that changes nothing, and one that changes a line, each after a first run. */
  static void repository(Rig rig) throws IOException, InterruptedException {
    int made = 0;
    for (int files : List.of(10_000, 100_000)) {
      for (; made < files; made++) {
        Path folder =
            Files.createDirectories(
                rig.workspace.resolve("part" + made / 1000 + "/unit" + made / 20));
        Files.writeString(folder.resolve("note" + made + ".txt"), "note " + made + "\n");
      }
      Files.writeString(rig.workspace.resolve(".gitignore"), "*.log\nbuild/\n*.tmp\n");
      rig.commit();
      Thread.sleep(2000);
      System.out.println(files + " files\n  git status: " + rig.median(5, "git", "status"));
      for (String command : List.of("cat .gitignore", "date +%N > part0/unit0/note0.txt")) {
        try (TimedModel model =
            TimedModel.saying(step -> step % 2 == 0 ? bash(command) : say("Done."))) {
          System.out.println(
              "  a task of `" + command + "`: " + rig.median(5, model.command("Do it")));
        }
      }
    }
  }

  static void audit(Rig rig) throws IOException, InterruptedException {
    for (int lines : List.of(5000, 50_000)) {
      for (int perFile : List.of(250, lines)) {
        StringBuilder diff = new StringBuilder();
        for (int file = 0; file < lines / perFile; file++) {
          diff.append(
              "--- /dev/null\n+++ b/src/part%d.py\n@@ -0,0 +1,%d @@\n".formatted(file, perFile));
          for (int function = 0; function < perFile / 5; function++) {
            diff.append(
                "+def f%d(a):\n+    try:\n+        return g(a) + %d\n+    except OSError as e:\n+        raise Failure() from e\n"
                    .formatted(function, function));
          }
        }
        Path file = Files.writeString(rig.folder.resolve("change.diff"), diff);
        System.out.println(
            lines
                + " lines in "
                + Words.count(lines / perFile, "file")
                + ": "
                + rig.median(3, "assay", "audit", "--diff-file", file.toString()));
      }
    }
  }

  static void read(Rig rig) throws IOException, InterruptedException {
    Files.writeString(rig.workspace.resolve(".gitignore"), "*.log\n");
    for (int megabytes : List.of(100, 1000)) {
      int lines = megabytes * 20_000;
      rig.time("sh", "-c", "seq -f '%049.0f' " + lines + " > large.log");
      Turn deep = call("read_file", Map.of("path", "large.log", "offset", lines - 10, "limit", 5));
      try (TimedModel model = TimedModel.saying(step -> step % 2 == 0 ? deep : say("Done."))) {
        Rig.Timing timing = rig.median(3, model.command("--json", "Read it"));
        assertThat(rig.printed()).contains("0" + (lines - 8));
        System.out.println(
            "the end of "
                + megabytes
                + " MB: "
                + timing
                + "; wc -l: "
                + rig.median(3, "wc", "-l", "large.log"));
      }
    }
  }
}
