package dev.assay.command;

import static java.util.stream.Collectors.joining;

import dev.assay.config.UsageException;
import dev.assay.model.ModelException;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Timeline;
import dev.assay.session.Job;
import dev.assay.session.Session;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Saves the workspace under a name, lists what is saved, or takes back the model's work since. */
final class CheckpointCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/checkpoint [NAME|list|restore NAME]";
  }

  @Override
  public String help() {
    return "Mark the files as they are, or take back the model's work since a mark";
  }

  @Override
  public boolean concernsEarlierRuns(String argument) {
    return true;
  }

  @Override
  public void run(Session session, String argument) throws IOException, ModelException {
    Timeline timeline = new Timeline(session.runs());
    List<Timeline.Checkpoint> all = timeline.checkpoints();
    String[] words = argument.split("\\s+", 2);
    if (argument.equals("list")) {
      session.tell(
          all.isEmpty()
              ? Page.note("checkpoints", "none yet")
              : new Page(
                  "checkpoints",
                  IntStream.range(0, all.size())
                      .mapToObj(at -> row(at + 1, all.get(at)))
                      .toList()));
    } else if (words[0].equals("restore")) {
      String name = words.length == 2 ? words[1] : "";
      Timeline.Checkpoint wanted =
          IntStream.range(0, all.size())
              .filter(at ->
                  name.isEmpty()
                      || name.equals(String.valueOf(at + 1))
                      || name.equals(all.get(at).saved().name()))
              .mapToObj(all::get)
              .reduce((_, later) -> later)
              .orElseThrow(() ->
                  new UsageException(
                      "This session has no such checkpoint. /checkpoint list shows its own, and"
                          + " /sessions the earlier sessions"));
      session.requireIdle();
      session.start(
          new Job.Restore(
              "/checkpoint " + argument,
              timeline
                  .backTo(wanted)
                  .orElseThrow(() ->
                      new UsageException(
                          "The model has no work since then to take back. /redo brings back"
                              + " what was undone"))));
    } else {
      session.start(
          new Job.Checkpoint(
              ("/checkpoint " + argument).strip(),
              argument.isEmpty() ? "mark-" + (all.size() + 1) : argument));
    }
  }

  private static Row row(int number, Timeline.Checkpoint checkpoint) {
    return new Row(
        String.valueOf(number),
        checkpoint.saved().name()
            + checkpoint.saved().note().lines().limit(1).map(why -> ", " + why).collect(joining())
            + " (run "
            + checkpoint.run()
            + ")");
  }
}
