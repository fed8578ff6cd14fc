package dev.assay.exec;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The sandbox of macOS. In its profile the last rule that matches decides. It can only allow or
 * deny, so a file that has a stand-in is closed, and a layered folder takes new files for real.
 */
record Seatbelt() implements Mechanism {
  private static final String OPENING =
      """
      (version 1)
      (allow default)
      (deny file-write*)
      (allow file-write* (subpath "/dev") (regex #"^/private/var/folders/[^/]+/[^/]+/[TC]/"))
      (deny signal process-info*)
      (allow signal process-info* (target same-sandbox))
      (deny appleevent-send lsopen job-creation)
      (deny mach-lookup (global-name "com.apple.SecurityServer") (global-name "com.apple.securityd.xpc"))
      (deny network-outbound (remote unix-socket))
      (allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))
      """;

  @Override
  public String name() {
    return "sandbox-exec";
  }

  @Override
  public List<String> command(Walls walls, Path temp, boolean offline) throws IOException {
    StringBuilder profile = new StringBuilder(OPENING).append(offline ? "(deny network*)\n" : "");
    // Paths go in as parameters, so that none can be read as part of the profile.
    List<String> paths = new ArrayList<>();
    for (Map.Entry<Path, Walls.Access> rule : walls.rules().entrySet()) {
      String below = "(subpath (param \"P" + paths.size() + "\"))";
      paths.add(rule.getKey().toString());
      profile.append(
          switch (rule.getValue()) {
            case Walls.Plain.WRITABLE -> "(allow file-read* file-write* " + below + ")\n";
            case Walls.Plain.READ_ONLY ->
                "(allow file-read* "
                    + below
                    + ") (deny file-write* "
                    + below
                    + ") (allow file-write-data (require-all (vnode-type FIFO) "
                    + below
                    + "))\n";
            case Walls.Plain.LAYERED -> layer(rule.getKey(), below, paths);
            case Walls.Plain.HIDDEN -> closed(below);
            case Walls.StandIn _ -> closed(below);
          });
    }
    profile.append("(allow file-read* file-write* (subpath (param \"TEMP\")))\n");
    List<String> words =
        new ArrayList<>(
            List.of("/usr/bin/sandbox-exec", "-p", profile.toString(), "-DTEMP=" + temp));
    IntStream.range(0, paths.size()).forEach(at -> words.add("-DP" + at + "=" + paths.get(at)));
    words.addAll(List.of("--", "/usr/bin/env", "TMPDIR=" + temp));
    return words;
  }

  private static String closed(String below) {
    return "(deny file-read-data file-write* " + below + ")\n";
  }

  private static String layer(Path folder, String below, List<String> paths) throws IOException {
    StringBuilder rules = new StringBuilder("(allow file-write* " + below + ")\n");
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        rules.append("(deny file-write* (subpath (param \"P" + paths.size() + "\")))\n");
        paths.add(child.toString());
      }
    }
    return rules.toString();
  }
}
