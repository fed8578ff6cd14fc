package dev.assay.cli;

import dev.assay.config.Setting;
import dev.assay.projection.Row;
import dev.assay.ui.JsonLines;
import dev.assay.ui.PlainLines;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Prints the rows of a command that opens no session, as lines or as JSON. */
record Printout(Host host, Args args) {
  void print(List<Row> rows) {
    rows.forEach(this::print);
  }

  void print(Row row) {
    print(row, null);
  }

  /** In JSON, any {@code data} goes with it. */
  void print(Row row, @Nullable Object data) {
    if (args.settings()
        .getOrDefault(
            Setting.OUTPUT_FORMAT,
            host.environment().getOrDefault(Setting.OUTPUT_FORMAT.variable(), ""))
        .equals("json")) {
      ObjectNode line = JsonLines.note(row);
      new JsonLines(host.out()).print(data == null ? line : line.putPOJO("data", data));
    } else {
      new PlainLines(host.out(), host.in(), false).print(row);
      host.out().flush();
    }
  }
}
