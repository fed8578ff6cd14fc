package dev.assay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.Cli;
import dev.assay.cli.Host;
import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import dev.assay.ui.screen.FullScreen;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A person's machine in a temporary folder: a workspace, a home, and the command line. */
public final class Desk {
  /** A test script in TAP. It checks {@code double} from {@code lib.sh} on two values. */
  public static final String TESTS =
      """
      . ./lib.sh
      n=0 bad=0
      check() {
        n=$((n + 1))
        if [ "$(double "$1")" = "$2" ]; then echo "ok $n - double $1"; else echo "not ok $n - double $1"; bad=1; fi
      }
      check 2 4
      check 3 6
      echo "1..$n"
      exit $bad
      """;

  private final Path root;
  private final Map<String, String> environment = new HashMap<>();
  private final AtomicReference<Runnable> stop = new AtomicReference<>();
  private InputStream in = InputStream.nullInputStream();

  public Desk(Path folder) throws IOException {
    root = folder.toRealPath();
    Files.createDirectories(workspace());
    environment.putAll(System.getenv());
    environment
        .keySet()
        .removeIf(name ->
            name.matches(
                "ASSAY_.*|.*_API_KEY|DBUS_.*|XDG_RUNTIME_DIR|NO_COLOR|DISPLAY|WAYLAND_DISPLAY"));
    environment.put("ASSAY_HOME", home().toString());
    environment.put("TMPDIR", Files.createDirectories(root.resolve("tmp")).toString());
  }

  public Path workspace() {
    return root.resolve("work space");
  }

  public Path home() {
    return root.resolve("home");
  }

  public Map<String, String> environment() {
    return environment;
  }

  /** Adds a project whose {@code double} squares, so that one of its two tests fails. */
  public void addBuggyProject() throws IOException {
    put("lib.sh", "double() {\n  echo $(($1 * $1))\n}\n");
    put("test/run.sh", TESTS);
    put("assay.toml", "[gates.tests]\ncommand = \"sh test/run.sh\"\nreport = \"tap\"\n");
  }

  public static Turn fix() {
    return Turn.edit("lib.sh", "$1 * $1", "$1 * 2");
  }

  public void put(String path, String text) throws IOException {
    put(path, text.getBytes(UTF_8));
  }

  public void put(String path, byte[] bytes) throws IOException {
    Path file = workspace().resolve(path);
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
  }

  public String text(String path) throws IOException {
    return Files.readString(workspace().resolve(path));
  }

  /** Runs a command in the workspace, which has to succeed, and returns its output. */
  public String shell(String command) throws IOException {
    Programs.Printed printed = Toolchain.shell(workspace(), command);
    assertThat(printed.exitCode())
        .as("%s: %s%s", command, printed.text(), printed.errors())
        .isZero();
    return printed.text().strip();
  }

  /** Links in Jest, Vitest and Mocha, which are installed once for all tests. */
  public void installJsRunners() throws IOException {
    install(
        Toolchain.npm(
            "js-runners",
            "jest@30 jest-trx-results-processor@3 vitest@5 @vitest/coverage-v8@5 mocha@12 ava@8"
                + " c8@12 eslint@10 typescript@7"));
  }

  /** Links in each package, since runners write to {@code node_modules} itself. */
  public void install(Path modules) throws IOException {
    String from = Shell.quote(modules.toString());
    shell("mkdir node_modules && ln -s %1$s/* %1$s/.bin node_modules".formatted(from));
  }

  public void commit() throws IOException {
    shell(
        "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit"
            + " -qm state --allow-empty");
  }

  public void useInput(InputStream input) {
    in = input;
  }

  /** Does what Ctrl+C or SIGTERM does. */
  public void interrupt() {
    stop.get().run();
  }

  /**
   * The commands that still run in the workspace, once those that were killed have had time to go.
   */
  public List<String> survivors() throws IOException {
    return shell(
            "for try in $(seq 400); do left=$(for pid in $(pgrep -x sleep); do [ /proc/$pid/cwd -ef"
                + " . ] && ps -o args= -p $pid; done); [ -z \"$left\" ] && break; (cd / && sleep"
                + " 0.05); done; echo \"$left\"")
        .lines()
        .toList();
  }

  /** Writes the person's own settings. */
  public void settings(String toml) throws IOException {
    Files.writeString(Files.createDirectories(home()).resolve("assay.toml"), toml);
  }

  /** Writes a file in the person's own folder. */
  public void putAtHome(String path, String text) throws IOException {
    Path file = home().resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  /** Runs the lines as one session, with no questions. */
  public Ran session(String flags, String lines, Turn... turns) throws IOException {
    useInput(new ByteArrayInputStream(lines.getBytes(UTF_8)));
    return with(flags, List.of(), turns);
  }

  /** Runs the words against a scripted model. The usual flags come first, then {@code flags}. */
  public Ran with(String flags, List<String> last, Turn... turns) throws IOException {
    try (ModelServer server = new ModelServer(List.of(turns))) {
      return with(server, flags, last);
    }
  }

  public Ran with(ModelServer server, String flags, List<String> last) {
    List<String> words = new ArrayList<>(server.flags());
    words.addAll(List.of(("--perm yolo --attempts 1 --json " + flags).strip().split(" +", -1)));
    words.addAll(last);
    return assay(words, server::requests);
  }

  /** A turn's action that edits a file as the person would, well after the model's last call. */
  public Runnable meanwhile(String command) {
    return () -> {
      try {
        shell("sleep 0.05; " + command + "; sleep 0.05");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  public Ran assay(String... words) {
    return assay(List.of(words), List::of);
  }

  private Ran assay(List<String> words, Supplier<List<JsonNode>> requests) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        new Cli(
                new Host(
                    environment,
                    workspace(),
                    in,
                    new PrintStream(out, true, UTF_8),
                    new PrintStream(err, true, UTF_8),
                    Optional::empty,
                    FullScreen::new,
                    stop::set))
            .run(words);
    return new Ran(exit, out.toString(UTF_8), err.toString(UTF_8), requests.get());
  }

  /** Has a scripted model do a task, with one attempt and no questions, and audits the run. */
  public Ran task(Turn... turns) throws IOException {
    return task("", turns);
  }

  /** As {@link #task(Turn...)}, with flags that win over the usual ones. */
  public Ran task(String flags, Turn... turns) throws IOException {
    try (ModelServer server = new ModelServer(List.of(turns))) {
      return task(server, flags);
    }
  }

  public Ran task(ModelServer server, String flags) {
    Ran ran = with(server, flags, List.of("Do the task"));
    audit(ran);
    return ran;
  }

  /** Every run leaves an intact bundle that replays as it was shown, and no temporary files. */
  public void audit(Ran ran) {
    assertThat(ran.err()).isEmpty();
    assertThat(
            assay("replay", "--json", ran.bundle().toString())
                .out()
                .lines()
                .filter(line -> !line.startsWith("{\"type\":\"result\"")))
        .containsExactlyElementsOf(
            ran.out().lines().toList().reversed().stream().skip(1).toList().reversed());
    assertThat(root.resolve("tmp").toFile().list((_, name) -> name.startsWith("assay-"))).isEmpty();
  }
}
