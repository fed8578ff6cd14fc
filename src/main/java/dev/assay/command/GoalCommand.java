package dev.assay.command;

import dev.assay.config.UsageException;
import dev.assay.ledger.Event.RoundEnded;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.RunKind;
import dev.assay.model.ModelException;
import dev.assay.projection.Page;
import dev.assay.projection.Upkeep;
import dev.assay.session.Job;
import dev.assay.session.Request;
import dev.assay.session.Session;
import dev.assay.session.Update;
import java.io.IOException;
import java.util.Optional;

/** Sets an objective that the model is kept at, and looks after it. */
final class GoalCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/goal [OBJECTIVE|edit OBJECTIVE|pause|resume|clear]";
  }

  @Override
  public String help() {
    return "Keep the model at an objective until it is met";
  }

  @Override
  public boolean concernsEarlierRuns(String argument) {
    return argument.matches("|resume");
  }

  @Override
  public void run(Session session, String argument) throws IOException, ModelException {
    String[] words = argument.split("\\s+", 2);
    boolean isActive =
        session.running().filter(run -> run.start().kind() == RunKind.GOAL).isPresent();
    if (argument.isEmpty()) {
      session.tell(
          Page.note(
              "goal",
              session
                  .goal()
                  .map(goal -> state(session, isActive) + ": " + goal)
                  .orElse("none is set")));
    } else if (argument.matches("pause|clear")) {
      require(session);
      if (isActive) {
        session.send(new Request.Cancel());
      }
      if (argument.equals("clear")) {
        session.setGoal(Optional.empty());
      }
      session.tell(
          Page.note(
              "goal",
              argument.equals("clear") ? "cleared" : "paused; /goal resume goes on with it"));
    } else if (argument.equals("edit")) {
      session.post(new Update.Returned("/goal edit " + require(session)));
    } else if (words[0].equals("edit") && session.goal().isPresent()) {
      session.setGoal(Optional.of(words[1]));
      session.steering().filter(_ -> isActive).ifPresent(steering -> steering.setGoal(words[1]));
      session.tell(
          Page.note(
              "goal",
              "changed"
                  + (isActive
                      ? ", from the model's next step on"
                      : "; /goal resume goes on with it")));
    } else {
      session.start(new Job.Goal(argument.equals("resume") ? require(session) : argument));
    }
  }

  private static String require(Session session) {
    return session
        .goal()
        .orElseThrow(() -> new UsageException("No goal is set; /goal OBJECTIVE sets one"));
  }

  private static String state(Session session, boolean isActive) {
    return session
        .running()
        .filter(_ -> isActive)
        .or(() ->
            session.runs().reversed().stream()
                .filter(run -> run.start().kind() == RunKind.GOAL)
                .findFirst())
        .map(run -> Upkeep.goalState(run.last(RunEnded.class), run.last(RoundEnded.class)))
        .orElse("paused");
  }
}
