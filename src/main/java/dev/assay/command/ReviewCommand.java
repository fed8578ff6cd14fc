package dev.assay.command;

import dev.assay.config.Preferences;
import dev.assay.config.UsageException;
import dev.assay.context.Reach;
import dev.assay.exec.Programs;
import dev.assay.exec.Trash;
import dev.assay.model.ModelException;
import dev.assay.projection.Conversation;
import dev.assay.session.Job;
import dev.assay.session.Session;
import dev.assay.tool.Untrusted;
import dev.assay.workspace.Diff;
import dev.assay.workspace.PathPolicy;
import dev.assay.workspace.PullRequest;
import dev.assay.workspace.Revisions;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Has the model review a change or some files, in a mode that cannot write. */
final class ReviewCommand implements SlashCommand {
  private static final int LONGEST_DIFF = 80_000;

  @Override
  public String usage() {
    return "/review [PATH|RANGE|PR]";
  }

  @Override
  public String help() {
    return "Have the uncommitted change, or another target, reviewed";
  }

  @Override
  public void run(Session session, String typed) throws IOException, ModelException {
    session.requireIdle();
    Reach reach = session.workshop().reach();
    String path = typed.replaceFirst("^@", "").replaceFirst("^\"(.*)\"$", "$1");
    boolean isPath = !typed.isEmpty() && reach.root().resolve(path).toFile().exists();
    String target =
        isPath || typed.isEmpty()
            ? typed
            : Revisions.rangeOf(
                new Programs(session.preferences().environment()), reach.root(), typed);
    String instructions =
        isPath
            ? "Review " + path + " as it is now."
            : describe(diffOf(target, reach, session.preferences()), target, reach.policy());
    session.start(
        new Job.Errand((name() + " " + target).strip(), Optional.of("review"), instructions));
  }

  private static Diff diffOf(String target, Reach reach, Preferences preferences)
      throws IOException {
    Programs programs = new Programs(preferences.environment());
    if (PullRequest.isNamedBy(target)) {
      return PullRequest.fetch(target, preferences.environment()).patch().diff();
    } else if (!target.isEmpty()) {
      return Revisions.of(programs, reach.root(), target).diff();
    }
    String base;
    try {
      base = Snapshots.resolve(programs, reach.root(), "HEAD");
    } catch (UsageException e) {
      throw new UsageException(
          "There is no commit to compare with. Name what to review, as in: /review .", e);
    }
    Path temporary = Trash.temporary(preferences.environment());
    try {
      Snapshots snapshots = new Snapshots(reach.policy(), programs, reach.folders(), temporary);
      return Diff.parse(snapshots.patch(snapshots.adopt(base), snapshots.captureBase()));
    } finally {
      Trash.delete(temporary);
    }
  }

  /** Whole files, as many as there is room for, and the names of the rest. */
  private static String describe(Diff diff, String target, PathPolicy policy) {
    List<Diff.File> files =
        diff.files().stream().filter(file -> !policy.isCredential(file.path())).toList();
    if (files.isEmpty()) {
      throw new UsageException(
          target.isEmpty()
              ? "Nothing is uncommitted. Name a commit, a range, a pull request or a path: /review"
                  + " HEAD"
              : target + " changes no file");
    }
    StringBuilder shown = new StringBuilder();
    List<String> rest = new ArrayList<>();
    for (Diff.File file : files) {
      String text = file.numbered();
      if (shown.length() + text.length() <= LONGEST_DIFF) {
        shown.append("\n\n").append(text);
      } else {
        rest.add(file.path());
      }
    }
    return "Review "
        + (target.isEmpty()
            ? "the uncommitted change"
            : "the change " + target + ", which the workspace may not hold as it was")
        + ". Its lines are numbered as after the change.\n"
        + Untrusted.from("the change", shown.toString())
        + (rest.isEmpty()
            ? ""
            : "\nThese changed too, and are too long to show: "
                + Conversation.clip(String.join(", ", rest), 4000));
  }
}
