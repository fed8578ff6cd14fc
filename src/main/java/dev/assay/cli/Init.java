package dev.assay.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.assay.config.Resources;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.gate.Ecosystems;
import dev.assay.gate.Gates;
import dev.assay.ledger.Gate;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import dev.assay.workspace.Inventory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import tools.jackson.databind.node.StringNode;

/** Writes an {@code assay.toml} that names the gates that were found. */
final class Init {
  private Init() {}

  static Exit run(Host host, Project project) throws IOException {
    Path file = project.root().resolve(Settings.FILE);
    if (Files.exists(file, NOFOLLOW_LINKS)) {
      throw new UsageException(file + " exists already; edit it, or remove it first");
    }
    List<Gate> gates =
        Ecosystems.detect(
            project.root(),
            Inventory.of(project.policy(), project.programs(), project.folders()).atBase().files(),
            project.programs());
    String text =
        Resources.text(Init.class, "assay.toml")
            + gates.stream().map(Init::table).collect(joining());
    Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    host.out()
        .println(
            Printable.line(
                "Wrote "
                    + file
                    + (gates.isEmpty()
                        ? ". No gate was found, so add your test command to it."
                        : " with " + Words.count(gates.size(), "gate") + ":")));
    gates.forEach(
        gate -> host.out().println(Printable.line("  " + gate.name() + ": " + gate.command())));
    return Exit.OK;
  }

  private static String table(Gate gate) {
    String command = gate.command().substring(Gates.entering(gate.folder()).length());
    // A JSON string is a TOML string too.
    return "\n[gates."
        + (gate.name().matches("[\\w-]+") ? gate.name() : StringNode.valueOf(gate.name()))
        + "]\ncommand = "
        + StringNode.valueOf(command)
        + (gate.folder().isEmpty() ? "" : "\nfolder = " + StringNode.valueOf(gate.folder()))
        + (gate.lane().equals(Gates.program(command))
            ? ""
            : "\nlane = " + StringNode.valueOf(gate.lane()))
        + "\nreport = "
        + StringNode.valueOf(gate.report())
        + "\nblocking = "
        + gate.blocking()
        + "\ntests = "
        + gate.tests()
        + "\n";
  }
}
