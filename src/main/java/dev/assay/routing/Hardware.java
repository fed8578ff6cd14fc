package dev.assay.routing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What this machine has for running a model. Sizes are in gigabytes, and 0 where there is none or
 * it is unknown.
 *
 * @param isUnified whether the graphics processor works in the main memory, as on Apple silicon
 */
public record Hardware(
    double memory,
    int cores,
    String processor,
    String graphics,
    double graphicsMemory,
    boolean isUnified) {
  /** Reads Linux's files below {@code root}, or else asks macOS. */
  public static Hardware read(Programs programs, Path root) {
    int cores = Runtime.getRuntime().availableProcessors();
    if (!Files.exists(root.resolve("proc/meminfo"))) {
      String processor = ask(programs, "sysctl", "-n", "machdep.cpu.brand_string").strip();
      boolean isApple = processor.startsWith("Apple");
      return new Hardware(
          number(ask(programs, "sysctl", "-n", "hw.memsize")) / 1e9,
          cores,
          processor,
          isApple ? processor : "",
          0,
          isApple);
    }
    double installed = number(field(text(root.resolve("proc/meminfo")), "MemTotal")) * 1024;
    double allowed = number(text(root.resolve("sys/fs/cgroup/memory.max")));
    List<String> cards = new ArrayList<>();
    double bytes = 0;
    for (String line :
        ask(
                programs,
                "nvidia-smi",
                "--query-gpu=memory.total,name",
                "--format=csv,noheader,nounits")
            .lines()
            .toList()) {
      cards.add(line.replaceFirst("^[^,]*, *", ""));
      bytes += number(line) * (1 << 20);
    }
    for (String card :
        requireNonNullElse(
            root.resolve("sys/class/drm").toFile().list((_, name) -> name.matches("card\\d+")),
            new String[0])) {
      double own =
          number(text(root.resolve("sys/class/drm/" + card + "/device/mem_info_vram_total")));
      if (own > 0) {
        cards.add("AMD graphics");
        bytes += own;
      }
    }
    return new Hardware(
        (allowed > 0 ? Math.min(installed, allowed) : installed) / 1e9,
        cores,
        field(text(root.resolve("proc/cpuinfo")), "model name"),
        String.join(", ", cards),
        bytes / 1e9,
        false);
  }

  private static String field(String text, String name) {
    return Pattern.compile("(?m)^" + name + "\\s*:\\s*(.*)")
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .findFirst()
        .orElse("");
  }

  private static double number(String text) {
    Matcher digits = Pattern.compile("\\s*(\\d{1,19})").matcher(text);
    return digits.lookingAt() ? Double.parseDouble(digits.group(1)) : 0;
  }

  private static String text(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException _) {
      return "";
    }
  }

  private static String ask(Programs programs, String... command) {
    try {
      Programs.Printed printed =
          Programs.run(programs.builder(List.of(command)), new byte[0], Duration.ofSeconds(10));
      return printed.exitCode() == 0 ? printed.text() : "";
    } catch (IOException _) {
      return "";
    }
  }
}
