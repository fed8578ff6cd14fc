package dev.assay.gate;

import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.exec.Shell;
import dev.assay.gate.run.Report;
import dev.assay.ledger.Gate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads gates from their tables, in {@code assay.toml} or {@code ecosystems.toml}. */
public final class Gates {
  public static final int DEFAULT_TIMEOUT_SEC = 30 * 60;

  private static final List<String> KEYS =
      List.of(
          "command",
          "report",
          "coverage",
          "folder",
          "blocking",
          "tests",
          "lane",
          "alone",
          "timeout_sec");
  private static final Pattern PROGRAM =
      Pattern.compile("(?:cd .*? && |\\w+=(?:\"[^\"]*\"|\\S*) |! )*(\\S+)");

  private Gates() {}

  /** The gates under {@code [gates]}, checked. */
  public static List<Gate> configured(Table gates) {
    List<Gate> configured = new ArrayList<>();
    for (String name : gates.keys()) {
      Table gate = gates.table(name).only(KEYS);
      String folder = gate.optionalText("folder").orElse("");
      if (gate.text("command").isBlank()) {
        throw new UsageException(gate.where("command") + " is empty");
      } else if (!folder.isEmpty() && !folder.matches("(?!.*\\.\\.)[^/\\x00]+(/[^/\\x00]+)*")) {
        throw new UsageException(gate.where("folder") + " is no plain path inside the workspace");
      }
      configured.add(gate(name, gate.text("command").strip(), folder, gate));
    }
    return configured;
  }

  static Gate gate(String name, String command, String folder, Table gate) {
    String report = gate.optionalText("report").orElse(Report.EXIT_CODE);
    String coverage = gate.optionalText("coverage").orElse("");
    boolean hasTests =
        new Report(report, coverage, gate.where("")).format().isPresent()
            || name.replaceFirst(".*/", "").contains("test");
    return new Gate(
        name,
        entering(folder) + command,
        report,
        coverage,
        folder,
        gate.flag("blocking", true),
        gate.flag("tests", hasTests),
        gate.optionalText("lane").orElse(program(command)),
        gate.flag("alone", false),
        gate.count("timeout_sec", DEFAULT_TIMEOUT_SEC));
  }

  /** What a command starts with, to run in a folder. */
  public static String entering(String folder) {
    return folder.isEmpty() ? "" : "cd " + Shell.quote(folder) + " && ";
  }

  /** Two commands that start the same program likely share its build folder. */
  public static String program(String command) {
    Matcher program = PROGRAM.matcher(command);
    return program.lookingAt() ? program.group(1) : command;
  }
}
