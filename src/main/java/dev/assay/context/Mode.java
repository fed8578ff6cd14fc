package dev.assay.context;

import dev.assay.config.Accepts;
import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.verify.Words;
import java.util.List;

/**
 * A way of working, read from its file under {@code modes}.
 *
 * @param tools those that it adds to the usual ones
 * @param servers the MCP servers that it adds, as under {@code [mcp]}
 */
public record Mode(
    String name,
    String help,
    String instructions,
    Writing writing,
    boolean recallsRuns,
    List<String> tools,
    Table servers) {

  /** When the model may change files. */
  public enum Writing {
    ALWAYS,
    AFTER_A_FAILING_TEST,
    NEVER
  }

  public static Mode named(String name) {
    if (!Accepts.MODES.contains(name)) {
      throw UsageException.unknown("There is no mode " + name, Accepts.MODES);
    }
    Table mode = Resources.toml(Mode.class, "modes/" + name + ".toml");
    return new Mode(
        name,
        mode.text("help"),
        mode.optionalText("instructions").orElse("").strip(),
        Words.find(Writing.class, mode.optionalText("writing").orElse("always")).orElseThrow(),
        mode.flag("recalls_runs", false),
        mode.texts("tools"),
        mode.table("mcp"));
  }

  public static List<Mode> all() {
    return Accepts.MODES.stream().map(Mode::named).toList();
  }
}
