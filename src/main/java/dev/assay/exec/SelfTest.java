package dev.assay.exec;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Containment;
import dev.assay.config.UsageException;
import dev.assay.ledger.Event.SandboxTested;
import dev.assay.verify.Words;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Tries, from inside a sandbox, each thing that it is meant to stop. */
final class SelfTest {
  /** A command that succeeds only if the promise is kept. */
  private record Probe(String promise, String command) {}

  private SelfTest() {}

  static SandboxTested run(Shell shell, Site site, Containment wanted, String mechanism) {
    List<String> kept = new ArrayList<>();
    String problem;
    try (ServerSocket outside = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      List<Probe> probes = probes(site, wanted, outside.getLocalPort());
      List<String> answers =
          shell
              .run(
                  probes.stream()
                      .map(probe ->
                          "{ " + probe.command() + "; } 2>/dev/null && echo kept || echo broken")
                      .collect(joining("\n")),
                  site.workspace(),
                  Map.of(),
                  Duration.ofSeconds(20),
                  new Cancellation(),
                  _ -> {})
              .output()
              .lines()
              .filter(line -> line.matches("kept|broken"))
              .toList();
      List<String> broken = new ArrayList<>();
      for (int at = 0; at < probes.size(); at++) {
        (at < answers.size() && answers.get(at).equals("kept") ? kept : broken)
            .add(probes.get(at).promise());
      }
      problem = broken.isEmpty() ? "" : "this does not hold: " + String.join("; ", broken);
    } catch (IOException | UsageException e) {
      problem = "it could not be tested: " + e.getMessage();
    }
    return new SandboxTested(
        Words.of(wanted),
        Words.of(problem.isEmpty() ? wanted : Containment.OFF),
        mechanism,
        kept,
        problem);
  }

  private static List<Probe> probes(Site site, Containment wanted, int port) throws IOException {
    Path home = site.folders().home();
    List<Probe> probes = new ArrayList<>();
    probes.add(new Probe("the temp folder is writable", ": > \"$TMPDIR/.probe\""));
    probes.add(
        new Probe(
            "files outside the workspace are read-only",
            "[ ! -w /var/tmp ]"
                + (home.startsWith(site.workspace()) || home.startsWith("/tmp")
                    ? ""
                    : " && [ ! -w " + quote(home) + " ]")));
    probes.add(
        new Probe(
            "Assay's state is out of reach",
            "! : < "
                + quote(Files.writeString(site.folders().ensure("keys").resolve("probe"), ""))));
    if (Files.isRegularFile(site.workspace().resolve(".git/config"))) {
      probes.add(
          new Probe(
              "git's hooks and settings are read-only",
              "[ ! -w .git/config ] && [ ! -w .git/hooks ]"));
    }

    if (wanted == Containment.STRICT) {
      probes.add(new Probe("the network is cut", "! : < /dev/tcp/127.0.0.1/" + port));
    }
    return probes;
  }

  private static String quote(Path path) {
    return Shell.quote(path.toString());
  }
}
