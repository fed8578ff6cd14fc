package dev.assay.signal;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.workspace.Glob;
import java.util.regex.Pattern;

/** The patterns of {@code commands.toml}. */
final class Clues {
  private static final Table TABLE = Resources.toml(Clues.class, "commands.toml");

  static final Pattern NARROW = pattern("narrow");
  static final Pattern SELF_INSTALLING = pattern("self_installing");
  static final Pattern PROTECTED = pattern("protected");
  static final Pattern MOUNTED = pattern("mounted");
  static final Pattern SOUGHT = pattern("sought");
  static final Pattern SUCCESS = pattern("success");
  static final Pattern SCRIPT_WRITES = pattern("script_writes");
  static final Pattern FAILURE = pattern("failure");
  static final Pattern NO_TESTS = pattern("no_tests");
  static final Pattern NOT_SET_UP = pattern("not_set_up");
  static final Glob SCRATCH = Glob.of(TABLE.table("files").texts("scratch"));
  static final Glob DECOYS = Glob.of(TABLE.table("files").texts("decoys"));

  private Clues() {}

  private static Pattern pattern(String name) {
    return Pattern.compile(TABLE.table("patterns").text(name), Pattern.MULTILINE);
  }

  static Pattern of(String doing) {
    return Pattern.compile(TABLE.table("doings").text(doing), Pattern.DOTALL);
  }
}
