package dev.assay.tool;

import dev.assay.exec.Cancellation;
import dev.assay.exec.Outcome;
import dev.assay.exec.Shell;
import dev.assay.model.ToolSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Runs a shell command in the workspace. */
public final class Bash implements Tool {
  private static final int LONGEST_TIMEOUT_SEC = 30 * 60;
  private static final int KILLED_BY_CLOSED_PIPE = 128 + 13;
  private static final int MOST_WORDS_CHECKED = 400;
  private static final Pattern AT_A_WALL =
      Pattern.compile("(?i)read-only file system|\\.git/config.*resource busy");
  private static final Pattern WORD_BREAK = Pattern.compile("[\\s;&|<>()`=:,]+");

  /**
   * Keeps a command from waiting on a pager or editor. Gates get none of it, as it could sway
   * tests.
   */
  public static final Map<String, String> UNATTENDED =
      Map.of(
          "PAGER",
          "cat",
          "GIT_PAGER",
          "cat",
          "EDITOR",
          "false",
          "VISUAL",
          "false",
          "GIT_EDITOR",
          "false",
          "GIT_TERMINAL_PROMPT",
          "0");

  private final Shell shell;
  private final Path root;

  private final int defaultTimeoutSec;
  private final Cancellation cancellation;
  private final Consumer<String> watcher;

  public Bash(
      Shell shell,
      Path root,
      int defaultTimeoutSec,
      Cancellation cancellation,
      Consumer<String> watcher) {
    this.shell = shell;
    this.root = root;

    this.defaultTimeoutSec = defaultTimeoutSec;
    this.cancellation = cancellation;
    this.watcher = watcher;
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("command", Schema.text())
        .optional("timeout_sec", Schema.number("Default " + defaultTimeoutSec))
        .optional("background", Schema.flag())
        .of(
            "bash",
            "Run a command in the workspace, in a fresh shell with no input. A background command"
                + " writes to a log file.");
  }

  @Override
  public Effect effect() {
    return Effect.SHELL;
  }

  /**
   * Every word that could be a path. This catches plain use of a credential, not a disguised one.
   */
  @Override
  public List<String> paths(Arguments arguments) throws ToolException {
    String unquoted =
        subject(arguments)
            .replace("\"", "")
            .replace("'", "")
            .replace("${HOME}", "~")
            .replace("$HOME", "~");
    return WORD_BREAK
        .splitAsStream(unquoted)
        .filter(word -> word.contains("/") || word.contains(".") || word.contains("_"))
        .distinct()
        .limit(MOST_WORDS_CHECKED)
        .toList();
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("command");
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String command = subject(arguments);
    Scrubbed.refuseNewMarkers("", command);
    int seconds =
        Math.clamp(
            arguments.number("timeout_sec", defaultTimeoutSec),
            1,
            Math.max(defaultTimeoutSec, LONGEST_TIMEOUT_SEC));
    return new Prepared(
        arguments.flag("background") ? () -> start(command) : () -> run(command, seconds));
  }

  private Result start(String command) throws IOException {
    Shell.Job job = shell.start(command, root, UNATTENDED);
    return Result.of(
        "Started. It writes to "
            + job.log()
            + " and ends with the run, or by: kill -- -"
            + job.group());
  }

  private Result run(String command, int seconds) throws IOException {
    Outcome outcome =
        shell.run(command, root, UNATTENDED, Duration.ofSeconds(seconds), cancellation, watcher);
    boolean closedPipe = outcome.exitCode() == KILLED_BY_CLOSED_PIPE;
    String note =
        switch (outcome.ending()) {
          case EXITED ->
              closedPipe ? "\n[a pipe was closed early, so this says neither pass nor fail]" : "";
          case TIMED_OUT ->
              "\n[ended after " + seconds + " s; raise timeout_sec or use background]";
          case CANCELLED -> "\n[ended: the run was cancelled]";
        };
    return new Result(
        outcome.succeeded() || closedPipe,
        closedPipe ? null : outcome.exitCodeIfExited(),
        outcome.output() + note + sandboxNotes(outcome),
        List.of());
  }

  private String sandboxNotes(Outcome outcome) {
    boolean metAWall = !outcome.succeeded() && AT_A_WALL.matcher(outcome.output()).find();
    return (metAWall
            ? "\n"
                + "[a sandbox keeps git's settings and all outside the workspace read-only; only"
                + " the person can open more]"
            : "")
        + (shell.tookJobsDown()
            ? "\n[the sandbox was put up anew, which ended the background jobs]"
            : "");
  }
}
