package dev.assay.ui;

import dev.assay.exec.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Opens a page or a folder in the person's own programs. */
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
}
