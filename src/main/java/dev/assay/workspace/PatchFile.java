package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.SizeLimit;
import dev.assay.config.UsageException;
import dev.assay.exec.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A patch that the person handed over, however it was saved. */
public final class PatchFile {
  private static final SizeLimit LIMIT = new SizeLimit(64);

  private final String name;
  // One character for each byte, since the files in a patch may be in any encoding.
  private final String bytes;

  private final int foldersAbove;

  private PatchFile(String name, String bytes, int foldersAbove) {
    this.name = name;
    this.bytes = bytes;
    this.foldersAbove = foldersAbove;
  }

  /** Reads a patch, and refuses what is too large or is none. An empty one changes nothing. */
  public static PatchFile read(InputStream in, String name) throws IOException {
    byte[] all = LIMIT.require(in, name);
    String bytes = new String(all, ISO_8859_1).replaceFirst("^\u00ef\u00bb\u00bf", "");
    // git ends its own lines with a line feed, so a return there came from saving the patch.
    if (!bytes.contains("\n")) {
      bytes = bytes.replace('\r', '\n');
    } else if (Pattern.compile("(?md)^\\+\\+\\+ .*\r$").matcher(bytes).find()) {
      bytes = bytes.replace("\r\n", "\n");
    }
    PatchFile patch =
        new PatchFile(name, bytes.isEmpty() || bytes.endsWith("\n") ? bytes : bytes + "\n", 0);
    if (!bytes.isBlank() && patch.diff().files().isEmpty()) {
      throw new UsageException(
          name
              + (bytes.contains("\0")
                  ? " is UTF-16 or binary; save the diff as UTF-8"
                  : " holds no unified diff"));
    }
    return patch;
  }

  /** git names files from the top of the repository, even in a project that lies further down. */
  public PatchFile within(Programs programs, Path root) throws IOException {
    String prefix = Git.ofWorkspace(programs, root).ask("rev-parse", "--show-prefix").orElse("");
    return diff().files().stream().allMatch(file -> file.path().startsWith(prefix))
        ? new PatchFile(name, bytes, (int) prefix.chars().filter(c -> c == '/').count())
        : this;
  }

  public String name() {
    return name;
  }

  public Diff diff() {
    return Diff.parse(text());
  }

  private String text() {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  /** What the patch says of itself, if it is a commit as {@code git format-patch} writes one. */
  public String subject() {
    return text()
        .lines()
        .limit(10)
        .filter(line -> line.startsWith("Subject: "))
        .map(line -> line.replaceFirst("Subject: (\\[.*?] )?", ""))
        .findFirst()
        .orElse("");
  }

  /** The tree that it makes of another, or with {@code reversed}, that it was made from. */
  public String applyTo(Store store, String tree, boolean reversed) throws IOException {
    if (bytes.isBlank()) {
      return tree;
    }
    int marks =
        Pattern.compile("(?md)^(diff --git \"?\\w/|--- \"?a/|\\+\\+\\+ \"?b/)")
                .matcher(bytes)
                .find()
            ? 1
            : 0;
    String strip = "-p" + (marks + foldersAbove);
    return store.apply(
        tree,
        bytes.getBytes(ISO_8859_1),
        reversed ? new String[] {strip, "--reverse"} : new String[] {strip});
  }
}
