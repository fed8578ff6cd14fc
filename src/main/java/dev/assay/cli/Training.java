package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Settings;
import dev.assay.exec.Programs;
import dev.assay.ui.Device;
import dev.assay.ui.screen.FullScreen;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.StringNode;

/**
 * Uses the program as people do, so that the build can record the classes that this loads into the
 * start-up cache. Its one argument is an empty folder to work in.
 */
public final class Training {
  private static final List<String> REPLIES =
      List.of(
          call("bash", "{\"command\": \"cat sum.py\"}"),
          call("grep", "{\"pattern\": \"sum\"}"),
          call(
              "edit_file",
              "{\"path\": \"sum.py\", \"old_string\": \"a - b\", \"new_string\": \"a + b\"}"),
          "{\"content\": \"Done.\"}");

  private static final String FAULTY = "def sum(a, b):\n    return a - b\n";

  private Training() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Path.of(args[0]).toAbsolutePath();
    Preloading.start(() -> true);
    Host own = Main.host();
    own.terminal().get().ifPresent(_ -> {});
    own.onStopSignal().accept(() -> System.exit(1));
    Path project = Files.createDirectories(folder.resolve("project"));
    Files.writeString(project.resolve("sum.py"), FAULTY);
    // Enough files for a map. Every class in the cache costs start-up time, so rarer features stay
    // out.
    for (int number = 0; number < 100; number++) {
      Files.writeString(
          project.resolve("part" + number + ".py"), "def part" + number + "(): pass\n");
    }
    Files.writeString(project.resolve(".gitignore"), "*.log\n");
    Programs.run(
        new ProcessBuilder("sh", "-c", "git init -q; git add -A").directory(project.toFile()),
        new byte[0],
        Duration.ofMinutes(1));

    Map<String, String> environment =
        Map.of(
            "PATH",
            requireNonNullElse(System.getenv("PATH"), ""),
            "HOME",
            folder.toString(),
            "ASSAY_HOME",
            folder.resolve("home").toString());
    Cli cli = quietCli(environment, project, Optional.empty());
    Path bundle = folder.resolve("bundle");
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Thread.ofPlatform().daemon().start(() -> serve(server));
      List<String> task =
          List.of(
              "--model",
              "local:training",
              "--local-endpoint",
              "http://127.0.0.1:" + server.getLocalPort(),
              "--perm",
              "yolo",
              "--attempts",
              "1",
              "Mend the sum");
      // First with gates to be found, and then with one that is named.
      cli.run(task);
      Files.writeString(project.resolve("sum.py"), FAULTY);
      Files.writeString(
          project.resolve(Settings.FILE), "[gates.test]\ncommand = \"grep -q + sum.py\"\n");
      cli.run(Stream.concat(Stream.of("--json"), task.stream()).toList());
    }
    for (List<String> words :
        List.of(
            List.of("--help"),
            List.of("audit", "--diff-stdin"),
            List.of("demo", "--bundle", bundle.toString()),
            List.of("verify", bundle.toString()),
            List.of("replay", bundle.toString()))) {
      if (cli.run(words) != 0) {
        throw new IllegalStateException("assay " + String.join(" ", words) + " failed");
      }
    }
    for (List<String> words :
        List.of(
            List.of("review", bundle.toString()),
            List.of("--model", "local:none", "--local-endpoint", "http://127.0.0.1:1"))) {
      Device typist =
          new Rehearsal(
              words.getFirst().equals("review")
                  ? "jkd\u001b[Bq?q/a\req"
                  : "a task\u0015/help\r\u001b[5~\u0004");
      quietCli(environment, project, Optional.of(typist)).run(words);
    }
    System.exit(0);
  }

  private static Cli quietCli(
      Map<String, String> environment, Path project, Optional<Device> terminal) {
    return new Cli(
        new Host(
            environment,
            project,
            InputStream.nullInputStream(),
            new PrintStream(OutputStream.nullOutputStream(), false, UTF_8),
            System.err,
            () -> terminal.map(device -> () -> device),
            FullScreen::new,
            _ -> {}));
  }

  private static String call(String tool, String arguments) {
    return "{\"tool_calls\": [{\"id\": \"1\", \"function\": {\"name\": \""
        + tool
        + "\", \"arguments\": "
        + StringNode.valueOf(arguments)
        + "}}]}";
  }

  /** Answers each request on a connection of its own; the runtime has no HTTP server. */
  private static void serve(ServerSocket server) {
    for (String delta : Collections.nCopies(2, REPLIES).stream().flatMap(List::stream).toList()) {
      String body =
          "data: {\"choices\": [{\"delta\": "
              + delta
              + "}], \"usage\": {\"prompt_tokens\": 1}}\n\ndata: [DONE]\n\n";
      try (Socket client = server.accept()) {
        client
            .getOutputStream()
            .write(
                ("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: "
                        + body.length()
                        + "\r\n\r\n"
                        + body)
                    .getBytes(UTF_8));
        client.getInputStream().transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
