package dev.assay.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.testing.Harness;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.BeforeEach;

/** The first line of the input is a path, in a workspace with links. The second is a glob. */
class PathFuzzTest extends Harness {
  private Path root;
  private Path secret;
  private PathPolicy policy;

  @BeforeEach
  void layOut() throws IOException {
    root = fresh("work").toRealPath();
    Files.createDirectories(root.resolve("sub/.git"));
    secret = Files.writeString(root.resolve(".env"), "");
    Map<String, String> links =
        Map.of(
            "out",
            "..",
            "in",
            "sub",
            "env",
            ".env",
            "loop",
            "loop",
            "new",
            "../absent",
            "git",
            "sub/.git");
    for (Map.Entry<String, String> link : links.entrySet()) {
      Files.createSymbolicLink(root.resolve(link.getKey()), Path.of(link.getValue()));
    }
    policy = new PathPolicy(root, new Folders(folder, fresh("config"), fresh("state")));
  }

  @Override
  protected void check(byte[] input) throws IOException {
    String[] lines = (text(input) + "\n").split("\n", 3);
    policy.wordDenial(lines[0]);
    policy.isWordAtHand(lines[0]);
    if (isWritable(lines[0])) {
      // java.io follows links by other code than java.nio does.
      Path real = policy.resolve(lines[0]).toFile().getCanonicalFile().toPath();
      assertThat(real).startsWithRaw(root).isNotEqualTo(secret);
      assertThat(real.startsWith(root.resolve("sub/.git")) || Files.isSymbolicLink(real))
          .as("git's own, or a link: %s", real)
          .isFalse();
    }
    if (lines[0].matches("[\\w.-]++(/[\\w.-]++){0,20}")) {
      matchesAsWithoutItsShortCut(lines[1], lines[0]);
    }
  }

  private boolean isWritable(String path) {
    try {
      // This throws for a name that is too long for any file to have.
      var _ = policy.resolve(path).toFile().getCanonicalFile();
      return policy.writeDenial(path).isEmpty();
    } catch (IOException | InvalidPathException _) {
      return false;
    }
  }

  private static void matchesAsWithoutItsShortCut(String pattern, String path) {
    try {
      Glob glob = Glob.of(List.of(pattern));
      if (glob.matches(path)) {
        assertThat(glob.matches(path + "/below")).as("below a match").isTrue();
      } else if (!pattern.matches("(?s)\\.?/.*")) {
        assertThat(
                FileSystems.getDefault().getPathMatcher("glob:" + pattern).matches(Path.of(path)))
            .as("the JDK's %s on %s", pattern, path)
            .isFalse();
      }
    } catch (PatternSyntaxException e) {
      assertThat(e.getDescription()).isNotBlank();
    }
  }
}
