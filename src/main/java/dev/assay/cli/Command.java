package dev.assay.cli;

import dev.assay.verify.Words;

/** What the first word of a command line can ask for. */
enum Command {
  TASK("[\"TASK\"]", "Open a session; or do one task, and have it judged"),
  DEMO("", "Watch a whole run on a sample project; needs no key or network"),
  GATES("", "Run the project's gates with no model"),
  AUDIT("[RANGE|PR]", "Flag shortcuts in anyone's change; by default the uncommitted one"),
  CI("", "Judge a --patch in a fresh checkout, and write a bundle"),
  PARALLEL(
      "",
      "Have workers do --tasks or a --goal side by side, and land what is verified on a branch"),
  INIT("", "Write an assay.toml with the gates that are found"),
  VERIFY("BUNDLE", "Check a bundle's signature, files, claims and verdict"),
  REVIEW("[BUNDLE]", "Open a past run on the screen, or choose one; nothing is run again"),
  RUNS("", "List past runs, newest first"),
  RESUME("RUN", "Go on with a run that was cut off or stopped, or with a saved session"),
  GC("", "Remove old sessions, and what killed runs left"),
  TRUST("", "Agree to the endpoints, hooks and MCP servers in the project's assay.toml"),
  ACP("", "Serve an editor by the Agent Client Protocol"),
  DOCTOR("", "Check the install, settings, keys, endpoint, sandbox and toolchains"),
  SELECT("", "Recommend local models that fit this machine"),
  CALIBRATE("", "Measure models on a golden set of small tasks"),
  ROUTING("", "Show what has been learned of which model suits which task"),
  REPLAY("BUNDLE", "Print a past run line by line"),
  SIGNALS("BUNDLE", "Score how a past run went about its work"),
  SOLVE("FILE", "Do a benchmark problem that a harness gives as JSON; - is standard input"),
  ADAPTER(
      "NAME",
      "Print the folder of the adapter for harbor, terminal-bench, hal, exgentic or kbench; or the"
          + " agent card"),
  COMPLETION("bash|zsh|fish", "Print a script that completes words in that shell");

  private final String operand;
  private final String help;

  Command(String operand, String help) {
    this.operand = operand;
    this.help = help;
  }

  /** The placeholder of what follows it; empty if nothing does. */
  String operand() {
    return operand;
  }

  boolean takesOperand() {
    return !operand.isEmpty();
  }

  boolean needsOperand() {
    return takesOperand() && !operand.startsWith("[");
  }

  String usage() {
    return ("assay " + (this == TASK ? "" : Words.of(this) + " ") + operand).strip();
  }

  String help() {
    return help;
  }
}
