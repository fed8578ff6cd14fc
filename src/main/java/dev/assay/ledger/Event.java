package dev.assay.ledger;

import dev.assay.verify.ClaimOutcome;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Reason;
import dev.assay.verify.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that can be recorded. A record's kind is its name here, dotted: {@code ToolCalled} is
 * {@code tool.called}. The names of these records and of their components are the stored format.
 */
public sealed interface Event {
  /**
   * A run began.
   *
   * @param session the name of the first run of its session
   * @param previous the run before it there
   * @param parent for a worker, the digest of its parent's record that starts it
   * @param model empty when no model takes part
   * @param sessionMode the mode of its session, which a command may depart from for one run
   * @param sandbox what was asked for; {@link SandboxTested} says what is in force
   */
  record RunStarted(
      String run,
      String session,
      @Nullable String previous,
      @Nullable String parent,
      RunKind kind,
      String task,
      String model,
      String workspace,
      String mode,
      String sessionMode,
      String permission,
      String sandbox,
      @Nullable Integer maxSteps,
      int attempts,
      String version)
      implements Event {}

  /**
   * A run that was cut off, by that many milliseconds of the epoch, goes on. {@code lost} is the
   * half-written record that its ledger ended in, if any.
   */
  record RunResumed(long cutOffBy, String lost, String model, String permission) implements Event {}

  /**
   * The sandbox was tried from inside.
   *
   * @param kept the promises that it was seen to keep
   * @param problem why less is in force than was wanted; empty otherwise
   */
  record SandboxTested(
      String wanted, String inForce, String mechanism, List<String> kept, String problem)
      implements Event {}

  /** What was said earlier in the session, up to the end of {@code run}. */
  record HistoryCarried(
      String run,
      List<Said> messages,
      List<String> requests,
      String summary,
      List<FileDigest> seen,
      List<PlanItem> plan)
      implements Event {}

  /**
   * All messages but the instructions and the last {@code kept} gave way to {@code text}.
   *
   * @param summary the part of that text which tells of the work
   * @param author the model that wrote that part, if one did
   */
  record HistoryCompacted(
      String text,
      String summary,
      @Nullable String author,
      int removed,
      int kept,
      @Nullable Usage usage)
      implements Event {}

  /** A call's result was too large, so the model is sent a note in its place. */
  record ResultDropped(String call, String reason) implements Event {}

  /** The person changed the objective that the run keeps at, which at first is its task. */
  record GoalSet(String objective) implements Event {}

  /**
   * A fresh model looked at a claim that the goal is met. Its {@code answer} is empty if it gave
   * none.
   */
  record GoalChecked(boolean sentBack, String answer, @Nullable Usage usage) implements Event {}

  /** A round of work on the goal ended. */
  record RoundEnded(int round, Round outcome, String note) implements Event {}

  /** The workspace was captured, so that it can be brought back. */
  record CheckpointSaved(String name, String tree, String note) implements Event {}

  /**
   * Who made the difference between the tree that the run found and the one that it left.
   *
   * @param files those that its own tools and gates changed
   * @param others those that last changed between its calls
   */
  record WorkTraced(String from, String to, List<String> files, List<String> others)
      implements Event {}

  /**
   * The person took back the work of {@code runs}, the oldest only as far as any tree that it
   * {@code stopsAt}; or with {@code redo} brought it back.
   */
  record FilesRestored(
      boolean redo,
      List<String> runs,
      @Nullable String stopsAt,
      String from,
      String to,
      List<String> files,
      List<String> conflicts,
      List<String> others)
      implements Event {}

  /**
   * One earlier message: the model's {@code reply}, the result of a {@code call}, or else the
   * person's.
   */
  record Said(String text, @Nullable String call, @Nullable ModelReplied reply) {}

  /** The person took the tree that {@code run} left as the new base, though it was not verified. */
  record TreeAccepted(String run) implements Event {}

  /** An image goes with the person's next message. {@code data} is in URL-safe Base64. */
  record ImageAttached(String path, String mediaType, String data) implements Event {}

  /** The provider refused a request that held images, so they are sent no more. */
  record ImagesDropped(String reason) implements Event {}

  /** The person said more while the model was working. */
  record PersonSteered(String text) implements Event {}

  /** The model was given its standing instructions. */
  record PromptSet(String text) implements Event {}

  /** The model is told this with its next request. {@code subject} says briefly what it is. */
  record ContextGiven(Topic topic, String subject, String text) implements Event {}

  /** The run is a benchmark's, of this kind. */
  record ProfileChosen(String profile) implements Event {}

  /** The facts of a benchmark run's preflight that its signals read. */
  record PreflightTaken(
      List<String> requirements,
      List<String> ciChecks,
      List<String> answers,
      int leastCalls,
      boolean researches)
      implements Event {}

  /** A hook ran. One that did not succeed has blocked what it was run for. */
  record HookRan(
      String moment,
      String command,
      boolean ok,
      @Nullable Integer exitCode,
      String output,
      long millis)
      implements Event {}

  /** The model objects to a line that it reviewed. The line exists; the rest is narrative. */
  record ReviewNoted(Severity severity, String path, int line, String text) implements Event {}

  /** A model drew lessons from an earlier, verified run, and they are now in memory. */
  record LessonsDrawn(String run, List<String> lessons, @Nullable Usage usage) implements Event {}

  /**
   * The base was captured, and the gates and checks that will judge the change were fixed. {@code
   * start} is the workspace as the run found it.
   */
  record BaseSealed(String tree, String start, List<Gate> gates, List<String> checks)
      implements Event {}

  /** The person accepted something that would otherwise keep a change from being verified. */
  record WaiverGranted(Waivable covers, List<String> subjects) implements Event {}

  /**
   * The model answered.
   *
   * @param cut whether it ran into its output limit
   * @param signed JSON of the parts that the provider wants back as they came, such as signed
   *     reasoning
   */
  record ModelReplied(
      String text,
      @Nullable Reasoning reasoning,
      List<Call> calls,
      @Nullable Usage usage,
      boolean cut,
      @Nullable String signed,
      @Nullable Origin origin)
      implements Event {
    public ModelReplied(String text, List<Call> calls) {
      this(text, null, calls, null, false, null, null);
    }

    public ModelReplied withCalls(List<Call> others) {
      return new ModelReplied(text, reasoning, others, usage, cut, signed, origin);
    }

    /** As another model's would be sent. */
    public ModelReplied unsigned() {
      return new ModelReplied(text, null, calls, usage, cut, null, null);
    }
  }

  /**
   * The run's model was chosen for the person, or its sampling was pinned. Either text may be
   * empty.
   */
  record ModelChosen(String model, String why, String sampling) implements Event {}

  /** The fallback model took over. */
  record ModelSwitched(String from, String to, String reason) implements Event {}

  /** The provider refused reasoning that it had signed, so what came before is sent without. */
  record ReasoningDropped(String reason) implements Event {}

  /** Something is amiss that does not stop the run. */
  record PersonWarned(String text) implements Event {}

  /** Reasoning, with the field in which the provider sent it and expects it back. */
  record Reasoning(String field, String text) {}

  /** A tool call. {@code extra} is JSON that the provider attached and wants returned unchanged. */
  record Call(String id, String tool, String arguments, @Nullable String extra) {}

  /** A request to the model failed, and is sent again after {@code retryInMs} if that is given. */
  record RequestFailed(String message, @Nullable Long retryInMs) implements Event {}

  /** A reply began and did not arrive whole. It may be billed all the same. */
  record ReplyLost(@Nullable Usage usage) implements Event {}

  /** A call is about to be judged and run. {@code subject} is its path, pattern or command. */
  record ToolCalled(String call, String tool, String subject, String arguments) implements Event {}

  /** A call was not allowed to run. */
  record ToolDenied(String call, String tool, String subject, String reason) implements Event {}

  /** A call ran. {@code files} are those that it read or wrote, as it left them. */
  record ToolFinished(
      String call,
      String tool,
      String subject,
      boolean ok,
      @Nullable Integer exitCode,
      String output,
      List<FileDigest> files,
      @Nullable String diff,
      long millis)
      implements Event {}

  /** A file's content at one moment. */
  record FileDigest(String path, String sha256) {}

  /**
   * The run waits for a yes or no if {@code approval} is set, and otherwise for a typed answer.
   *
   * @param kind the calls that a yes may be extended to; empty if it cannot be
   */
  record PersonAsked(boolean approval, String question, String detail, String kind)
      implements Event {
    public PersonAsked(boolean approval, String question, String detail) {
      this(approval, question, detail, "");
    }
  }

  /**
   * The question in record {@code asked} was answered, for its whole kind if {@code always}, or
   * went unanswered.
   */
  record PersonAnswered(int asked, boolean agreed, boolean always, String text) implements Event {
    public PersonAnswered(int asked, boolean agreed, String text) {
      this(asked, agreed, false, text);
    }
  }

  /** The model wrote down its plan. */
  record PlanWritten(List<PlanItem> items) implements Event {}

  /** A step of the model's plan, in the state that the model says it is in. */
  record PlanItem(String text, PlanState state) {}

  /** The model named the files that it means to change. */
  record FilesDeclared(List<String> paths) implements Event {}

  /** The harness evaluated a claim. Only {@code finding} is in the harness's words. */
  record ClaimJudged(
      int record, String kind, String predicate, ClaimOutcome outcome, String finding)
      implements Event {}

  /** The workspace was captured as {@code tree}, with its difference from the base. */
  record ChangeCaptured(int attempt, String tree, List<ChangedFile> files, String patch)
      implements Event {}

  /** A file that differs from the base, with the lines added and removed. */
  record ChangedFile(String path, int added, int removed) {}

  /** A gate's command is about to run. */
  record GateStarted(String gate, Purpose purpose, String tree) implements Event {}

  /**
   * A gate's command ended. {@code reusedFrom} names the earlier run that it ended in, if one did.
   */
  record GateFinished(
      String gate,
      Purpose purpose,
      String tree,
      GateStatus status,
      String summary,
      String subject,
      @Nullable Integer exitCode,
      List<TestResult> tests,
      String output,
      long millis,
      @Nullable String reusedFrom)
      implements Event {}

  /** Which of the added lines the tests ran. Files that were not measured are left out. */
  record CoverageMeasured(String tree, List<FileCoverage> files) implements Event {}

  /** A check of the ratchet reported. With no findings, it had nothing to look at. */
  record CheckFinished(String check, String tree, List<Finding> findings) implements Event {}

  /** The verdict rule was applied to the records so far. */
  record VerdictReached(Verdict verdict, String tree, List<Reason> reasons) implements Event {}

  /** The harness sent the model back to work. */
  record FeedbackSent(String text) implements Event {}

  /** The run's work was split among workers. */
  record TeamPlanned(List<TeamTask> tasks) implements Event {}

  /** A worker begins from the tree {@code start}, in a work tree of its own if it is apart. */
  record WorkerStarted(
      String name, String run, String task, String base, String start, boolean isApart)
      implements Event {}

  /**
   * A worker ended. {@code head} is the digest of its last record; with none, it left no bundle.
   */
  record WorkerEnded(
      String name,
      String run,
      @Nullable String head,
      Stop stop,
      String message,
      Verdict verdict,
      String tree,
      String gates,
      List<String> files,
      List<String> tools,
      String reply,
      int steps,
      @Nullable Usage usage,
      long millis)
      implements Event {}

  /** A task landed as a commit; with no task, the branch starts there. */
  record BranchMoved(String branch, String commit, String tree, String task) implements Event {}

  /** A task ended with nothing landed. It is done all the same if it needed no change. */
  record TaskLeft(String task, boolean isDone, String why) implements Event {}

  /** Several ways of doing one task were ranked, best first. */
  record VariantsCompared(List<String> ranking) implements Event {}

  /** The last record of a run. */
  record RunEnded(Stop stop, String message) implements Event {}
}
