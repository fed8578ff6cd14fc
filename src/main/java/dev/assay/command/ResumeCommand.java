package dev.assay.command;

import static java.util.stream.Collectors.joining;

import dev.assay.config.UsageException;
import dev.assay.model.ModelException;
import dev.assay.projection.Excerpt;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Prompt;
import dev.assay.session.Resuming;
import dev.assay.session.RunStore;
import dev.assay.session.Session;
import dev.assay.session.StoredRun;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Takes up another of the workspace's sessions. */
final class ResumeCommand implements SlashCommand {
  private static final int MOST_LISTED = 20;

  @Override
  public String usage() {
    return "/resume [NUMBER|NAME|RUN]";
  }

  @Override
  public String help() {
    return "Take up an earlier session";
  }

  @Override
  public void run(Session session, String argument)
      throws IOException, ModelException, InterruptedException {
    session.requireIdle();
    List<StoredRun> listed = sessions(session);
    List<String> options = listed.stream().map(run -> describe(run, session.store())).toList();
    if (argument.isEmpty() && listed.isEmpty()) {
      throw new UsageException("This workspace has no earlier session");
    }
    Optional<String> chosen =
        argument.isEmpty()
            ? session.ask(new Prompt("Which session?", options, false))
            : Optional.of(argument);
    if (chosen.isPresent()) {
      int at =
          chosen.get().matches("\\d{1,3}")
              ? Integer.parseInt(chosen.get()) - 1
              : options.indexOf(chosen.get());
      StoredRun run =
          at >= 0 && at < listed.size() ? listed.get(at) : session.store().require(chosen.get());
      Resuming.takeUp(session, run, !run.isSigned());
    }
  }

  static Page list(Session session) {
    List<StoredRun> listed = sessions(session);
    return listed.isEmpty()
        ? Page.note("sessions", "none yet in this workspace")
        : new Page(
            "sessions",
            IntStream.range(0, listed.size())
                .mapToObj(at ->
                    new Row(String.valueOf(at + 1), describe(listed.get(at), session.store())))
                .toList());
  }

  private static List<StoredRun> sessions(Session session) {
    return session.store().sessions(session.preferences().workspace()).limit(MOST_LISTED).toList();
  }

  private static String describe(StoredRun last, RunStore store) {
    StoredRun.Summary summary = last.summary();
    String opening =
        store.find(summary.session()).orElse(last).summary().task().lines().findFirst().orElse("");
    return Excerpt.of(opening, 60)
        + " ("
        + store.saved().entrySet().stream()
            .filter(saved -> saved.getValue().equals(summary.session()))
            .map(saved -> "saved as " + saved.getKey() + ", ")
            .collect(joining())
        + (summary.bundle() == null ? summary.state() + ", " : "")
        + "run "
        + summary.run()
        + ")";
  }
}
