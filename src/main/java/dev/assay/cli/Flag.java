package dev.assay.cli;

import dev.assay.verify.Words;

/** The flags that speak of one invocation, and so are no {@link Setting}. */
enum Flag {
  PROMPT("TEXT", "The task, where it could be taken for a command or a flag"),
  WORKSPACE("DIR", "The project; the current folder if not given"),
  BASE("REF", "Judge against a git revision, not the files as they are"),
  RESPEC("GLOBS", "Tests and their configuration that may change, with commas between"),
  BUNDLE("DIR", "Also put the bundle in this empty folder"),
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

  /** Empty if it takes no value. */
  String placeholder() {
    return placeholder;
  }

  String help() {
    return help;
  }
}
