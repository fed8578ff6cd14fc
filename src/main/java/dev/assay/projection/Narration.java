package dev.assay.projection;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Setting;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.BranchMoved;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ChangedFile;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.CheckpointSaved;
import dev.assay.ledger.Event.ClaimJudged;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.FilesDeclared;
import dev.assay.ledger.Event.FilesRestored;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.GoalChecked;
import dev.assay.ledger.Event.GoalSet;
import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.ledger.Event.HookRan;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.ImagesDropped;
import dev.assay.ledger.Event.LessonsDrawn;
import dev.assay.ledger.Event.ModelChosen;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ModelSwitched;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.PersonSteered;
import dev.assay.ledger.Event.PersonWarned;
import dev.assay.ledger.Event.PlanWritten;
import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.ledger.Event.ProfileChosen;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.ReasoningDropped;
import dev.assay.ledger.Event.ReplyLost;
import dev.assay.ledger.Event.RequestFailed;
import dev.assay.ledger.Event.ResultDropped;
import dev.assay.ledger.Event.ReviewNoted;
import dev.assay.ledger.Event.RoundEnded;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.SandboxTested;
import dev.assay.ledger.Event.TaskLeft;
import dev.assay.ledger.Event.TeamPlanned;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.TreeAccepted;
import dev.assay.ledger.Event.VariantsCompared;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WaiverGranted;
import dev.assay.ledger.Event.WorkTraced;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.ledger.PlanState;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.Stop;
import dev.assay.verify.ClaimOutcome;
import dev.assay.verify.Reason;
import dev.assay.verify.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Says in one line what a record holds. The screen, plain lines and the review page share it. */
public final class Narration {
  /** Tools whose effect is a record of its own, which says all that their call would. */
  private static final Set<String> SELF_RECORDING =
      Set.of("todo_write", "declare_files", "claim", "report_findings");

  private Narration() {}

  public static Row of(Entry entry) {
    return whole(entry).brief();
  }

  /** As {@link #of(Entry)}, with nothing cut. */
  public static Row whole(Entry entry) {
    int seq = entry.seq();
    return switch (entry.event()) {
      case RunStarted run ->
          new Row(
              seq,
              "task",
              run.task()
                  + (run.mode().equals(Setting.MODE.fallback()) || !run.kind().isTheModels()
                      ? ""
                      : " (" + run.mode() + " mode)"),
              Tone.PLAIN);
      case HistoryCarried history ->
          new Row(
              seq,
              "history",
              Words.count(history.messages().size(), "message") + " from before",
              Tone.MUTED);
      case ReplyLost lost ->
          new Row(
              seq,
              "request",
              "a reply broke off, at a cost of " + Tally.of(lost.usage()).costSaid(),
              Tone.MUTED);
      case ModelChosen _,
          ModelSwitched _,
          ReasoningDropped _,
          PersonWarned _,
          RunResumed _,
          SandboxTested _,
          HistoryCompacted _,
          ResultDropped _,
          GoalSet _,
          GoalChecked _,
          RoundEnded _,
          CheckpointSaved _,
          WorkTraced _,
          FilesRestored _ ->
          Upkeep.of(entry);
      case ContextGiven _,
          ProfileChosen _,
          PreflightTaken _,
          HookRan _,
          ReviewNoted _,
          LessonsDrawn _ ->
          Additions.of(entry);
      case TeamPlanned _,
          WorkerStarted _,
          WorkerEnded _,
          BranchMoved _,
          TaskLeft _,
          VariantsCompared _ ->
          Teamwork.of(entry);
      case TreeAccepted accepted ->
          new Row(seq, "waiver", "you accepted the tree of run " + accepted.run(), Tone.PLAIN);
      case ImageAttached image -> new Row(seq, "image", image.path(), Tone.PLAIN);
      case ImagesDropped dropped ->
          new Row(seq, "image", "the model does not take it: " + dropped.reason(), Tone.WARNING);
      case PersonSteered steer -> new Row(seq, "you", steer.text(), Tone.PLAIN);
      case PromptSet _ -> new Row(seq, "prompt", "the model's standing instructions", Tone.MUTED);
      case BaseSealed base ->
          new Row(seq, "base", brief(base.tree()) + ", gates: " + gateNames(base), Tone.MUTED);
      case WaiverGranted waiver ->
          new Row(
              seq,
              "waiver",
              Words.spoken(waiver.covers()) + ": " + Words.some(waiver.subjects()),
              Tone.PLAIN);
      case ModelReplied reply ->
          new Row(
              seq,
              "model",
              reply.text().isBlank()
                  ? Words.count(reply.calls().size(), "tool call")
                  : reply.text().strip(),
              Tone.NARRATIVE);
      case RequestFailed failed ->
          new Row(
              seq,
              "request",
              failed.message().strip()
                  + (failed.retryInMs() == null
                      ? ""
                      : failed.retryInMs() == 0
                          ? "; again at once"
                          : "; again in " + time(failed.retryInMs())),
              Tone.WARNING);
      case ToolCalled call ->
          new Row(seq, "tool", (call.tool() + " " + call.subject()).strip(), Tone.PLAIN);
      case ToolDenied denied ->
          new Row(
              seq,
              "denied",
              denied.tool() + " " + denied.subject() + ": " + denied.reason(),
              Tone.WARNING);
      case ToolFinished done ->
          new Row(
              seq,
              "tool",
              (done.tool() + " " + done.subject()).strip() + result(done),
              done.ok() ? Tone.PLAIN : Tone.WARNING);
      case PersonAsked asked ->
          new Row(seq, asked.approval() ? "approval" : "question", asked.question(), Tone.WARNING);
      case PersonAnswered answer ->
          new Row(
              seq,
              "answer",
              answer.text().isEmpty()
                  ? (answer.always() ? "yes, always" : answer.agreed() ? "yes" : "no")
                  : answer.text(),
              Tone.PLAIN);
      case PlanWritten plan ->
          new Row(
              seq,
              "plan",
              plan.items().stream()
                  .map(item -> mark(item.state()) + " " + item.text())
                  .collect(joining("  ")),
              Tone.NARRATIVE);
      case FilesDeclared files -> new Row(seq, "files", Words.some(files.paths()), Tone.NARRATIVE);
      case ClaimJudged claim -> claim(seq, claim);
      case ChangeCaptured change -> new Row(seq, "change", size(change.files()), Tone.PLAIN);
      case GateStarted gate ->
          new Row(
              seq, "gate", gate.gate() + " on " + place(gate.purpose()) + ": running", Tone.MUTED);
      case GateFinished gate ->
          new Row(
              seq,
              "gate",
              gate.gate() + " on " + place(gate.purpose()) + ": " + result(gate),
              gate.purpose() == Purpose.FINAL ? Tone.of(gate.status()) : Tone.MUTED);
      case CoverageMeasured coverage -> new Row(seq, "coverage", coverage(coverage), Tone.MUTED);
      case CheckFinished check -> check(seq, check);
      case VerdictReached verdict ->
          new Row(seq, "verdict", Words.of(verdict.verdict()), Tone.of(verdict.verdict()));
      case FeedbackSent feedback -> new Row(seq, "sent back", feedback.text(), Tone.WARNING);
      case RunEnded end ->
          new Row(seq, "stop", of(end), end.stop() == Stop.COMPLETED ? Tone.PLAIN : Tone.WARNING);
    };
  }

  /** Whether the record only supports others, so that a list of what happened can leave it out. */
  public static boolean isRoutine(Event event) {
    return event instanceof PromptSet
        || event instanceof ReplyLost
        || event instanceof PreflightTaken
        || event instanceof HistoryCarried
        || (event instanceof WorkTraced work && work.others().isEmpty())
        || (event instanceof SandboxTested sandbox && sandbox.problem().isEmpty())
        || (event instanceof PersonAnswered answer && answer.asked() == 0)
        || (event instanceof ToolCalled call && SELF_RECORDING.contains(call.tool()))
        || (event instanceof ToolFinished done && done.ok() && SELF_RECORDING.contains(done.tool()))
        || (event instanceof ModelReplied reply && reply.text().isBlank())
        || (event instanceof CheckFinished check && check.findings().isEmpty());
  }

  public static String result(GateFinished gate) {
    return Words.spoken(gate.status())
        + " ("
        + gate.summary()
        + ") "
        + (gate.reusedFrom() == null ? time(gate.millis()) : "in run " + gate.reusedFrom());
  }

  private static String result(ToolFinished done) {
    if (done.exitCode() != null) {
      return " → exit " + done.exitCode() + ", " + time(done.millis());
    }
    return done.ok()
        ? ""
        : " → "
            + (done.tool().equals("bash")
                    ? done.output().lines().reduce((_, last) -> last)
                    : done.output().lines().findFirst())
                .orElse("failed");
  }

  private static Row claim(int seq, ClaimJudged claim) {
    List<Integer> records =
        claim.outcome() == ClaimOutcome.NO_SUCH_RECORD
            ? List.of(seq)
            : List.of(claim.record(), seq);
    return claim.outcome() == ClaimOutcome.VERIFIED
        ? new Row(records, "claim", "verified: " + claim.finding(), Tone.GOOD)
        : new Row(
            records,
            "claim",
            "not verified, " + Words.spoken(claim.outcome()) + ": " + claim.finding(),
            Tone.WARNING);
  }

  private static Row check(int seq, CheckFinished check) {
    return check.findings().stream()
        .min(Comparator.comparing(Finding::outcome))
        .map(worst ->
            new Row(
                seq,
                "check",
                check.check() + " " + Words.spoken(worst.outcome()) + ": " + worst.text(),
                worst.blocks() ? Tone.of(worst.outcome()) : Tone.MUTED))
        .orElseGet(() -> new Row(seq, "check", check.check() + ": nothing to check", Tone.MUTED));
  }

  private static String coverage(CoverageMeasured coverage) {
    int ran = coverage.files().stream().mapToInt(file -> file.ran().size()).sum();
    int unrun = coverage.files().stream().mapToInt(file -> file.unrun().size()).sum();
    return "tests ran " + ran + " of " + Words.count(ran + unrun, "changed line");
  }

  private static String gateNames(BaseSealed base) {
    return base.gates().isEmpty()
        ? "none"
        : Words.some(base.gates().stream().map(Gate::name).toList());
  }

  public static String size(List<ChangedFile> files) {
    int added = files.stream().mapToInt(ChangedFile::added).sum();
    int removed = files.stream().mapToInt(ChangedFile::removed).sum();
    return files.isEmpty()
        ? "none"
        : Words.count(files.size(), "file") + ", +" + added + " -" + removed;
  }

  static String place(Purpose purpose) {
    return switch (purpose) {
      case BASE -> "the base";
      case FINAL -> "the final tree";
      case RESTORED -> "restored tests";
      case PLANTED -> "a planted fault";
      case CONTROL -> "a copy of the final tree";
      case OLD_SOURCE -> "the old source";
      case TESTS_FIRST -> "the work so far";
      case MUTANT -> "a mutant";
    };
  }

  static String mark(PlanState state) {
    return switch (state) {
      case PENDING -> "[ ]";
      case IN_PROGRESS -> "[>]";
      case COMPLETED -> "[x]";
    };
  }

  private static String brief(String tree) {
    return tree.substring(0, Math.min(10, tree.length()));
  }

  public static String time(long millis) {
    if (millis < 1000) {
      return millis + " ms";
    }
    return millis < 60_000
        ? millis / 1000 + "." + millis % 1000 / 100 + " s"
        : millis / 60_000 + " min " + millis / 1000 % 60 + " s";
  }

  public static String of(RunEnded end) {
    return Words.spoken(end.stop()) + (end.message().isEmpty() ? "" : ": " + end.message());
  }

  /** A verdict, with each reason that keeps it from verified on a line of its own. */
  public static String withReasons(VerdictReached verdict) {
    return Words.of(verdict.verdict())
        + verdict.reasons().stream()
            .filter(reason -> reason.code().blocks())
            .map(reason -> "\n- " + reason.text())
            .collect(joining());
  }

  /** What a verdict says, for someone who has not read the manual. */
  public static String meaning(VerdictReached reached) {
    return switch (reached.verdict()) {
      case UNCHANGED -> "No file differs from the base.";
      case REFUSED -> "A gate or a test fails, or a failure was hidden.";
      case VERIFIED ->
          "The gates passed on the final tree, and no check is open"
              + (reached.reasons().stream().anyMatch(reason -> reason.code() == Reason.Code.WAIVED)
                  ? ", but for what was waived."
                  : ".");
      case UNPROVEN -> "The evidence does not show that the change is sound.";
    };
  }

  /** Whether the record says what came of something that the person did themselves. */
  public static boolean isOutcomeOfACommand(Event event) {
    return event instanceof ToolFinished
        || event instanceof FilesRestored
        || event instanceof CheckpointSaved
        || event instanceof HistoryCompacted
        || event instanceof LessonsDrawn
        || event instanceof WorkerStarted
        || event instanceof WorkerEnded
        || event instanceof VariantsCompared
        || (event instanceof RunEnded end && !end.message().isEmpty());
  }

  /** Whether the record is of work that goes on beside the model's. */
  public static boolean isBackground(Event event) {
    return event instanceof BaseSealed
        || event instanceof SandboxTested
        || (event instanceof GateStarted started && started.purpose() == Purpose.BASE)
        || (event instanceof GateFinished finished && finished.purpose() == Purpose.BASE);
  }
}
