package dev.assay.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.exec.Programs;
import dev.assay.verify.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One secret in the system's keychain: the Secret Service through {@code secret-tool}, or macOS's
 * through {@code security}. The secret travels on standard input, never in an argument.
 */
final class Keychain {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final int MACOS_NOT_FOUND = 44;

  private final Programs programs;
  private final String account;

  /** Each {@code owner} has a secret of its own. */
  Keychain(Programs programs, String owner) {
    this.programs = programs;
    this.account = "signing-key-" + Sha256.of(owner).substring(0, 16);
  }

  /** The stored secret. If there is none, {@code fresh} is stored first; one is never replaced. */
  String keep(Supplier<String> fresh) throws IOException {
    return System.getProperty("os.name").startsWith("Mac")
        ? keepOnMac(fresh)
        : keepInSecretService(fresh);
  }

  private String keepInSecretService(Supplier<String> fresh) throws IOException {
    Map<String, String> environment = programs.environment();
    if (!environment.containsKey("DBUS_SESSION_BUS_ADDRESS")
        && !Files.exists(Path.of(environment.getOrDefault("XDG_RUNTIME_DIR", "/run"), "bus"))) {
      throw new IOException("there is no desktop session");
    }
    Programs.Printed found = secretTool("", "lookup");
    if (found.exitCode() != 0 && found.errors().isEmpty()) {
      // A lookup fails in the same way for a locked item as for none; a search lists locked ones.
      if (!secretTool("", "search").text().isBlank()) {
        throw new IOException("it is locked");
      }
      output(secretTool(fresh.get(), "store", "--label=Assay signing key"));
      found = secretTool("", "lookup");
    }
    return output(found);
  }

  private Programs.Printed secretTool(String input, String... verb) throws IOException {
    return run(
        input,
        Stream.of(
                List.of("secret-tool"),
                List.of(verb),
                List.of("service", "assay", "account", account))
            .flatMap(List::stream)
            .toList());
  }

  private String keepOnMac(Supplier<String> fresh) throws IOException {
    List<String> lookup =
        List.of("security", "find-generic-password", "-s", "assay", "-a", account, "-w");
    Programs.Printed found = run("", lookup);
    if (found.exitCode() == MACOS_NOT_FOUND) {
      output(
          run(
              "add-generic-password -s assay -a " + account + " -w " + fresh.get() + "\n",
              List.of("security", "-i")));
      found = run("", lookup);
    }
    return output(found);
  }

  private Programs.Printed run(String input, List<String> command) throws IOException {
    return Programs.run(programs.builder(command), input.getBytes(UTF_8), PATIENCE);
  }

  private static String output(Programs.Printed printed) throws IOException {
    if (printed.exitCode() != 0) {
      throw new IOException(printed.errors().lines().findFirst().orElse("it gave no reason"));
    }
    return printed.text();
  }
}
