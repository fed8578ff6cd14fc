package dev.assay.cli;

import dev.assay.verify.Words;
import java.util.EnumSet;

/** The flags that speak of one invocation, and so are no {@link Setting}. */
enum Flag {
  PROMPT("TEXT", "The task, where it could be taken for a command or a flag"),
  GOAL(
      "OBJECTIVE",
      "Keep the model at an objective until it is met; for parallel, split it among workers"),
  TASKS("FILE", "For parallel: one task a line, or - for standard input"),
  CONTINUE("", "Go on from the last session in this workspace"),
  WORKSPACE("DIR", "The project; the current folder if not given"),
  BASE("REF", "Judge against a git revision, not the files as they are"),
  RESPEC("GLOBS", "Tests and their configuration that may change, with commas between"),
  ALLOW_FLAGGED("GLOBS", "Source whose flags you accept beforehand"),
  ALLOWED_FILES("GLOBS", "The only files that may change"),
  ACCEPT_KNOWN_FAILURES("", "Accept what fails on the base, now and in later runs"),
  PATCH("FILE", "For ci: the patch, or - for standard input"),
  ORACLE("COMMAND", "For ci: a command that passes only once the task is done"),
  ADVISE("", "For ci: record the verdict, and exit with 0"),
  DIFF_FILE("FILE", "For audit: a unified diff"),
  DIFF_STDIN("", "For audit: read the diff from standard input"),
  TASK("TEXT", "For ci and audit: what the change is meant to do"),
  JUDGE("", "For audit: also ask the model for its opinion"),
  EMIT_AIBOM("cyclonedx|spdx[:FILE]", "For audit: write a bill of materials"),
  MODELS("A,B", "For calibrate: the models to measure"),
  REPEATS("N", "For calibrate: how often each case is run; 3 if not given"),
  CASE_TIMEOUT_SEC("N", "For calibrate: the time for one case; 600 if not given"),
  CASES("GLOBS", "For calibrate: only the cases with these names"),
  ADD_CASE(
      "TASK|FILE",
      "For calibrate: keep a task on this workspace as a case, or a .toml file of cases"),
  DRY_RUN("", "For gc: say what would go, and remove nothing"),
  BUNDLE("DIR", "Also put the bundle in this empty folder"),
  BENCHMARK_TRACE_DIR(
      "DIR", "Also write the run out here, with its signals, for a benchmark's tools"),
  SIGNER("FINGERPRINT", "The key that must have signed the bundle"),
  JSON("", "The same as --output-format json"),
  MAX_TURNS("N", "The same as --max-steps"),
  HELP("", "Print this"),
  VERSION("", "Print the version");

  private final String placeholder;
  private final String help;

  Flag(String placeholder, String help) {
    this.placeholder = placeholder;
    this.help = help;
  }

  String flag() {
    return Words.of(this).replace('_', '-');
  }

  /** A flag that would be ignored is refused, since the person thinks that it holds. */
  boolean suits(Command command) {
    return switch (this) {
      case PATCH, ORACLE, ADVISE -> command == Command.CI;
      case DIFF_FILE, DIFF_STDIN, JUDGE, EMIT_AIBOM -> command == Command.AUDIT;
      case TASK -> command == Command.CI || command == Command.AUDIT;
      case GOAL -> command == Command.TASK || command == Command.PARALLEL;
      case TASKS -> command == Command.PARALLEL;
      case CONTINUE -> command == Command.TASK;
      case DRY_RUN -> command == Command.GC;
      case MODELS, REPEATS, CASE_TIMEOUT_SEC, CASES, ADD_CASE -> command == Command.CALIBRATE;
      case SIGNER ->
          EnumSet.of(Command.VERIFY, Command.REVIEW, Command.REPLAY, Command.SIGNALS)
              .contains(command);
      case BENCHMARK_TRACE_DIR ->
          EnumSet.of(Command.TASK, Command.RESUME, Command.SOLVE, Command.SIGNALS)
              .contains(command);
      case PROMPT,
          WORKSPACE,
          BASE,
          RESPEC,
          ALLOW_FLAGGED,
          ALLOWED_FILES,
          ACCEPT_KNOWN_FAILURES,
          BUNDLE,
          JSON,
          MAX_TURNS,
          HELP,
          VERSION ->
          true;
    };
  }

  /** Empty if it takes no value. */
  String placeholder() {
    return placeholder;
  }

  String help() {
    return help;
  }
}
