package dev.assay.exec;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Linux's sandbox, by the options in bwrap(1).
 *
 * @param asUser whether to make a user namespace, which root needs only where it has lost its
 *     powers
 */
record Bubblewrap(boolean asUser) implements Mechanism {
  @Override
  public String name() {
    return "bubblewrap";
  }

  @Override
  public List<String> command(Walls walls, Path temp, boolean offline) throws IOException {
    // Not --die-with-parent, which goes by the thread: the spawner ends when its input does.
    List<String> words =
        words(
            "bwrap --as-pid-1 --unshare-pid --unshare-ipc --cap-drop ALL --ro-bind / / --dev"
                + " /dev --proc /proc --setenv TMPDIR /tmp");
    if (asUser) {
      words.add("--unshare-user");
    } else {
      // Root in a container works on files that others own. None of these passes a read-only mount.
      words.addAll(words("--cap-add CAP_DAC_OVERRIDE --cap-add CAP_FOWNER --cap-add CAP_CHOWN"));
    }
    if (offline) {
      words.add("--unshare-net");
    }
    words.addAll(List.of("--bind", temp.toString(), "/tmp"));
    for (Map.Entry<Path, Walls.Access> rule : walls.rules().entrySet()) {
      String path = rule.getKey().toString();
      words.addAll(
          switch (rule.getValue()) {
            // Constants among patterns would take the JVM 20 ms to link.
            case Walls.Plain plain ->
                switch (plain) {
                  case WRITABLE -> List.of("--bind", path, path);
                  case READ_ONLY -> List.of("--ro-bind", path, path);
                  case HIDDEN -> List.of("--tmpfs", path);
                  case LAYERED -> layer(rule.getKey(), walls);
                };
            case Walls.StandIn(Path file) -> List.of("--ro-bind", file.toString(), path);
          });
    }
    return words;
  }

  private static List<String> layer(Path folder, Walls walls) throws IOException {
    List<String> words = new ArrayList<>(List.of("--tmpfs", folder.toString()));
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        if (Files.isSymbolicLink(child)) {
          words.addAll(
              List.of("--symlink", Files.readSymbolicLink(child).toString(), child.toString()));
        } else if (!walls.rules().containsKey(child)) {
          words.addAll(List.of("--ro-bind-try", child.toString(), child.toString()));
        }
      }
    }
    return words;
  }

  private static List<String> words(String line) {
    return new ArrayList<>(List.of(line.split(" ", -1)));
  }
}
