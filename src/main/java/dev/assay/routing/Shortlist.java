package dev.assay.routing;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.projection.Row;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Recommends local models that fit a machine. */
public final class Shortlist {
  private static final int MOST_SHOWN = 3;
  private static final double FOR_THE_CONTEXT = 2;
  // The rest is for the system, and for the builds that the model starts.
  private static final double SHARE_OF_MEMORY = 0.7;
  private static final double MOST_ACTIVE_WITHOUT_GRAPHICS = 9;

  private Shortlist() {}

  public static List<Row> recommend(Hardware machine) {
    List<Row> rows = new ArrayList<>();
    rows.add(new Row("memory", machine.memory() == 0 ? "unknown" : gigabytes(machine.memory())));
    rows.add(
        new Row(
            "processor",
            (machine.processor() + ", ").replaceFirst("^, ", "")
                + Words.count(machine.cores(), "core")));
    rows.add(
        new Row(
            "graphics",
            machine.graphics().isEmpty()
                ? "none found"
                : machine.graphics()
                    + ", "
                    + (machine.isUnified()
                        ? "in main memory"
                        : gigabytes(machine.graphicsMemory()))));
    List<Table> fitting =
        Resources.toml(Shortlist.class, "shortlist.toml").tables("models").stream()
            .filter(model ->
                isOnGraphics(model, machine)
                    || (model.amount("active") <= MOST_ACTIVE_WITHOUT_GRAPHICS
                        && needs(model)
                            <= SHARE_OF_MEMORY * machine.memory() + machine.graphicsMemory()))
            .sorted(Comparator.comparing(model -> !isOnGraphics(model, machine)))
            .limit(MOST_SHOWN)
            .toList();
    for (Table model : fitting) {
      String speed =
          isOnGraphics(model, machine)
              ? "on the graphics processor"
              : machine.cores() < 8
                  ? "on the processor, where it will be slow"
                  : "on the processor";
      rows.add(
          new Row(
              "fits",
              name(model, machine) + ", needs some " + gigabytes(needs(model)) + ", " + speed));
    }
    rows.add(
        new Row(
            "next",
            fitting.isEmpty()
                ? "no model on the list fits; a hosted one needs only a key"
                : steps(fitting.getFirst(), machine)));
    return rows;
  }

  private static double needs(Table model) {
    return model.amount("weights") + FOR_THE_CONTEXT;
  }

  private static boolean isOnGraphics(Table model, Hardware machine) {
    return needs(model)
        <= (machine.isUnified() ? SHARE_OF_MEMORY * machine.memory() : machine.graphicsMemory());
  }

  private static String name(Table model, Hardware machine) {
    return model.text(machine.isUnified() ? "mlx" : "ollama");
  }

  private static String steps(Table model, Hardware machine) {
    String name = name(model, machine);
    return machine.isUnified()
        ? "rapid-mlx serve " + name + " --port 8000\nassay calibrate --provider rapid-mlx"
        : "OLLAMA_CONTEXT_LENGTH=32768 ollama serve\nollama pull "
            + name
            + "\nassay calibrate --models ollama:"
            + name;
  }

  private static String gigabytes(double size) {
    return Math.round(size) + " GB";
  }
}
