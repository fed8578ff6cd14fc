package dev.assay.command;

import static java.util.stream.Collectors.joining;

import dev.assay.config.UsageException;
import dev.assay.ledger.Codec;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Records;
import dev.assay.projection.Narration;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.session.Session;
import dev.assay.verify.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the session's runs as one file in the state folder. It is for reading, and is not signed.
 */
final class ExportCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/export md|json|txt";
  }

  @Override
  public String help() {
    return "Save the tasks that have ended as one file";
  }

  @Override
  public boolean concernsEarlierRuns(String argument) {
    return true;
  }

  @Override
  public void run(Session session, String argument) throws IOException {
    String format = argument.isEmpty() ? "md" : argument;
    if (!format.matches("md|json|txt")) {
      throw new UsageException("Usage: " + usage());
    }
    if (session.runs().isEmpty()) {
      throw new UsageException("No task has ended yet, so there is nothing to export");
    }
    Stream<Entry> entries = session.runs().stream().flatMap(Records::all);
    String text =
        format.equals("json")
            ? entries
                .map(entry -> Codec.outward(entry).toString())
                .collect(joining(",\n", "[\n", "\n]\n"))
            : entries
                .filter(entry ->
                    !Narration.isRoutine(entry.event())
                        && !(entry.event() instanceof ToolCalled
                            || entry.event() instanceof GateStarted))
                .map(Narration::whole)
                .map(row ->
                    format.equals("md")
                        ? markdown(row)
                        : row.label() + ": " + Printable.text(row.text()).replace("\n", "\n  "))
                .collect(joining("\n", "", "\n"));
    Path file =
        session
            .preferences()
            .folders()
            .ensure("exports")
            .resolve(((RunStarted) session.runs().getFirst().get(1).event()).run() + "." + format);
    Files.writeString(file, text);
    session.tell(Page.note("exported", file.toString()));
  }

  /** Outside text goes in code, where a viewer fetches no image and shows no HTML for it. */
  private static String markdown(Row row) {
    String text = Printable.text(row.text());
    String fence =
        "`"
            .repeat(
                Math.max(
                    3,
                    1
                        + Pattern.compile("`+")
                            .matcher(text)
                            .results()
                            .mapToInt(run -> run.end() - run.start())
                            .max()
                            .orElse(0)));
    if (row.label().equals("task") || row.label().equals("model") || text.contains("\n")) {
      return (row.label().equals("task")
              ? "\n## Task"
              : "\n**" + row.label() + (row.tone() == Tone.NARRATIVE ? "** (narrative)" : "**"))
          + "\n\n"
          + fence
          + "\n"
          + text
          + "\n"
          + fence
          + "\n";
    }
    return "- **"
        + row.label()
        + "** "
        + fence.substring(text.contains("`") ? 0 : 2)
        + " "
        + text
        + " "
        + fence.substring(text.contains("`") ? 0 : 2);
  }
}
