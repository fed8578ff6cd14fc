package dev.assay.session;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.ledger.Event.BranchMoved;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.TeamPlanned;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.TeamTask;
import dev.assay.model.ModelException;
import dev.assay.projection.Conversation;
import dev.assay.projection.Page;
import dev.assay.projection.Teamwork;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Takes up a stored session in place of the one that is open. */
public final class Resuming {
  /** The task of a run that takes up where another stopped. */
  public static final String GO_ON = "Go on with the task from where it stopped.";

  private static final int MOST_SHOWN = 20;

  private Resuming() {}

  /**
   * Brings back the session up to {@code last}. With {@code goOn}, work that it left undone goes on
   * at once; otherwise a run that was cut off is only ended, so that it has its bundle.
   */
  public static void takeUp(Session session, StoredRun last, boolean goOn)
      throws IOException, ModelException {
    session.requireIdle();
    String workspace = last.summary().workspace();
    if (last.isRunning()) {
      throw new UsageException("Run " + last.name() + " is still going in another process");
    } else if (!last.launch().workspace().equals(session.preferences().workspace().toString())) {
      throw new UsageException(
          "Run " + last.name() + " worked in " + workspace + "; use assay resume " + last.name());
    }
    Recollection found = Recollection.of(session.store(), last);
    session.leave();
    List<Recollection.Ended> ended = found.ended();
    ended.forEach(each -> session.remember(each.run(), each.records(), each.conclusion()));
    ended.stream()
        .skip(Math.max(0, ended.size() - MOST_SHOWN))
        .forEach(each ->
            session.post(
                new Update.Recalled(
                    each.records(), each.records().size(), Optional.of(each.conclusion()))));
    found.gaps().forEach(gap -> session.tell(Page.error(gap)));
    restoreMode(session, (last.isSigned() ? ended.getLast().records() : last.read()).start());
    if (!last.isSigned()) {
      session.start(new Job.Resume(last.summary().task(), last, goOn));
      return;
    }
    Conclusion conclusion = ended.getLast().conclusion();
    List<RunStarted> tasks =
        ended.stream()
            .map(each -> each.conclusion().start())
            .filter(start -> start.kind().isTheModels() || start.kind().isATeams())
            .toList();
    session.tell(
        Page.note(
            "resumed",
            Words.count(tasks.size(), "task")
                + (tasks.isEmpty()
                    ? ""
                    : ", up to: " + Conversation.clip(tasks.getLast().task(), 200))));
    if (goOn && conclusion.leftWorkUndone() && conclusion.start().kind().isATeams()) {
      session.start(restOf(ended.getLast().records()));
    } else if (goOn && conclusion.leftWorkUndone()) {
      session.start(
          session
              .goal()
              .filter(_ -> conclusion.start().kind() == RunKind.GOAL)
              .<Job>map(Job.Goal::new)
              .orElse(
                  new Job.Errand(
                      GO_ON,
                      Optional.of(conclusion.start().mode())
                          .filter(mode -> !mode.equals(conclusion.start().sessionMode())),
                      "")));
    }
  }

  /** The session is in the mode that it was left in, unless a flag or a variable names another. */
  private static void restoreMode(Session session, RunStarted last) {
    Settings settings = session.preferences().settings();
    if (!settings.text(Setting.MODE).equals(last.sessionMode())
        && Stream.of(Settings.Layer.FLAGS, Settings.Layer.VARIABLES)
            .allMatch(layer -> settings.find(Setting.MODE, layer).isEmpty())) {
      session.send(new Request.Configure(Setting.MODE, last.sessionMode()));
      session.tell(Page.note("mode", last.sessionMode() + ", as the session was left"));
    }
  }

  /** The tasks that a team did not get done, from what it landed. */
  private static Job restOf(Records team) {
    Set<String> done = Teamwork.done(team);
    return new Job.Team(
        team.start().task(),
        team.start().kind() == RunKind.TEAM_GOAL,
        team.last(TeamPlanned.class)
            .map(plan ->
                plan.tasks().stream()
                    .filter(task -> !done.contains(task.name()))
                    .map(task ->
                        new TeamTask(
                            task.name(),
                            task.text(),
                            task.needs().stream().filter(need -> !done.contains(need)).toList()))
                    .toList()),
        team.last(BranchMoved.class).map(BranchMoved::commit));
  }
}
