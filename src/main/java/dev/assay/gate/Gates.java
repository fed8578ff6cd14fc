package dev.assay.gate;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.ledger.Gate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The project's gates: those that its {@code assay.toml} names, or else those that are found. */
public final class Gates {
  private static final int DEFAULT_TIMEOUT_SEC = 30 * 60;

  private Gates() {}

  /** The gates under {@code [gates]}, checked. */
  public static List<Gate> configured(Table gates) {
    List<Gate> configured = new ArrayList<>();
    for (String name : gates.keys()) {
      Table gate =
          gates.table(name).only(List.of("command", "report", "blocking", "tests", "timeout_sec"));
      if (gate.text("command").isBlank()) {
        throw new UsageException(gate.where("command") + " is empty");
      }
      configured.add(gate(name, gate.text("command"), gate));
    }
    return configured;
  }

  private static Gate gate(String name, String command, Table gate) {
    String report = gate.optionalText("report").orElse(Report.EXIT_CODE);
    boolean hasTests =
        Report.named(report, gate.where("report")).format().isPresent() || name.contains("test");
    return new Gate(
        name,
        command,
        report,
        gate.flag("blocking", true),
        gate.flag("tests", hasTests),
        gate.count("timeout_sec", DEFAULT_TIMEOUT_SEC));
  }

  /** The gates that {@code ecosystems.toml} finds for a project with these files. */
  public static List<Gate> detect(Path root, Collection<String> paths) {
    Table ecosystems = Resources.toml(Gates.class, "ecosystems.toml");
    Map<String, Gate> found = new LinkedHashMap<>();
    for (Table gate : ecosystems.tables("gates")) {
      String name = gate.text("name");
      if (!found.containsKey(name) && applies(gate, root, paths)) {
        found.put(
            name,
            gate(
                name,
                chosen(gate.text("command"), ecosystems.table("choices"), root, paths),
                gate));
      }
    }
    return List.copyOf(found.values());
  }

  private static String chosen(
      String template, Table choices, Path root, Collection<String> paths) {
    String command = template;
    for (String name : choices.keys()) {
      if (command.contains("{" + name + "}")) {
        String value =
            choices.tables(name).stream()
                .filter(choice -> applies(choice, root, paths))
                .findFirst()
                .orElseThrow()
                .text("value");
        command = command.replace("{" + name + "}", value);
      }
    }
    return command;
  }

  private static boolean applies(Table entry, Path root, Collection<String> paths) {
    Predicate<Table> shows = clue -> Clue.of(clue).shows(root, paths);
    return entry.tables("when").stream().allMatch(shows)
        && (!entry.has("any") || entry.tables("any").stream().anyMatch(shows));
  }
}
