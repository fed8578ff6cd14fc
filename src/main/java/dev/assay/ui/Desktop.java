package dev.assay.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.exec.Programs;
import dev.assay.session.Job;
import dev.assay.verify.Words;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The person's own programs: for opening a page or a folder, for copying, and for editing. */
public final class Desktop {
  private static final Duration TIME_TO_FAIL = Duration.ofMillis(400);

  private final Programs programs;

  public Desktop(Programs programs) {
    this.programs = programs;
  }

  /** Returns what to tell the person. */
  public String open(Path path) {
    List<String> openers =
        System.getProperty("os.name").startsWith("Mac")
            ? List.of("open")
            : List.of("wslview", "xdg-open");
    try {
      Path opener =
          openers.stream()
              .flatMap(name -> programs.find(name).stream())
              .findFirst()
              .orElseThrow(() -> new IOException(openers.getLast() + " is not installed"));
      Process process =
          programs
              .builder(List.of(opener.toString(), path.toAbsolutePath().toString()))
              .redirectInput(new File("/dev/null"))
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectErrorStream(true)
              .start();
      if (process.waitFor(TIME_TO_FAIL) && process.exitValue() != 0) {
        throw new IOException(opener.getFileName() + " failed");
      }
      return "Opened " + path;
    } catch (IOException e) {
      return "Cannot open it (" + e.getMessage() + "): " + path;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return "";
    }
  }

  /**
   * Through the system's clipboard where there is one, and else by asking the terminal, which may
   * decline.
   */
  String copy(String text, Device device) throws IOException {
    Map<String, String> environment = programs.environment();
    List<String> command =
        environment.containsKey("WAYLAND_DISPLAY")
            ? List.of("wl-copy")
            : environment.containsKey("DISPLAY")
                ? List.of("xclip", "-selection", "clipboard")
                : List.of("pbcopy");
    try {
      Process process =
          programs
              .builder(command)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectErrorStream(true)
              .start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(text.getBytes(UTF_8));
      }
      return "Copied " + Words.count(text.length(), "character") + ".";
    } catch (IOException _) {
      device.write(
          "\u001b]52;c;" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "\u0007");
      return "Sent " + Words.count(text.length(), "character") + " to the terminal's clipboard.";
    }
  }

  /** Lets the person's editor have the terminal. Returns nothing if it fails. */
  Optional<String> edit(String text) {
    try {
      Path file = Files.writeString(Files.createTempFile("assay-draft", ".md"), text);
      try {
        int code =
            programs
                .builder(
                    List.of(
                        "sh",
                        "-c",
                        "eval \"${VISUAL:-${EDITOR:-vi}}\" '\"$1\"'",
                        "sh",
                        file.toString()))
                .inheritIO()
                .start()
                .waitFor();
        return code == 0
            ? Job.LIMIT
                .read(file)
                .map(bytes ->
                    new String(bytes, UTF_8)
                        .replace("\uFEFF", "")
                        .replace("\r\n", "\n")
                        .stripTrailing())
            : Optional.empty();
      } finally {
        Files.deleteIfExists(file);
      }
    } catch (IOException _) {
      return Optional.empty();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }
}
