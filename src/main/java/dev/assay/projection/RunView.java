package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.ClaimJudged;
import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ModelSwitched;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.RequestFailed;
import dev.assay.ledger.Event.RoundEnded;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.SandboxTested;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.RunKind;
import dev.assay.verify.ClaimOutcome;
import dev.assay.verify.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that a front end shows of a run: the projections behind its header and its four panes. */
public final class RunView {
  /** A question that still awaits its answer, and the number of its record. */
  public record Question(int record, PersonAsked asked) {}

  private static final int MOST_CLAIMS_SHOWN = 5;

  private final Actions actions = new Actions();
  private final Plan plan = new Plan();
  private final GateBoard board = new GateBoard();
  private final Spending spending = new Spending();
  private final List<Row> claims = new ArrayList<>();
  private final Map<Class<? extends Event>, Entry> latest = new HashMap<>();
  private @Nullable Entry last;
  private @Nullable Event foreground;
  private @Nullable Question question;
  private @Nullable Entry oracle;
  private final List<Integer> milestones = new ArrayList<>();

  private int checked;
  private int verified;
  private int failedRequests;
  private int attempt = 1;
  private int denials;
  private int working;
  private String model = "";
  private boolean isNewRound;

  public void accept(Entry entry) {
    actions.accept(entry);
    plan.accept(entry);
    board.accept(entry);
    spending.accept(entry);
    Event event = entry.event();
    latest.put(event.getClass(), entry);
    last = entry;
    working += event instanceof WorkerStarted ? 1 : event instanceof WorkerEnded ? -1 : 0;
    model =
        switch (event) {
          case RunStarted run -> run.model();
          case RunResumed run when !run.model().isEmpty() -> run.model();
          case ModelSwitched switched -> switched.to();
          default -> model;
        };
    foreground = Narration.isBackground(event) ? foreground : event;
    if (!(event instanceof ToolCalled
        || event instanceof ToolFinished
        || event instanceof ModelReplied
        || event instanceof PromptSet
        || event instanceof HistoryCarried
        || event instanceof ImageAttached)) {
      milestones.add(entry.seq());
    }
    checked =
        event instanceof ChangeCaptured
            ? 0
            : checked
                + (event instanceof CheckFinished
                        || (event instanceof GateFinished run && run.purpose() == Purpose.FINAL)
                    ? 1
                    : 0);
    failedRequests =
        event instanceof ModelReplied
            ? 0
            : failedRequests + (event instanceof RequestFailed ? 1 : 0);
    if (event instanceof PersonAsked asked) {
      question = new Question(entry.seq(), asked);
    } else if (event instanceof PersonAnswered
        || event instanceof RunEnded
        || event instanceof RunResumed) {
      question = null;
    } else if (event instanceof ClaimJudged claim) {
      verified += claim.outcome() == ClaimOutcome.VERIFIED ? 1 : 0;
      claims.add(Narration.of(entry));
    } else if (event instanceof CheckFinished check && check.check().equals("oracle")) {
      oracle = entry;
    } else if (event instanceof ToolDenied) {
      denials++;
    } else if (event instanceof ChangeCaptured change) {
      attempt = change.attempt();
      isNewRound = false;
      latest.remove(VerdictReached.class);
      latest.remove(CoverageMeasured.class);
    } else if (event instanceof RoundEnded) {
      isNewRound = true;
    } else if (event instanceof FeedbackSent) {
      attempt =
          isNewRound
              ? 1
              : latest(ChangeCaptured.class).map(judged -> judged.attempt() + 1).orElse(attempt);
    }
  }

  /**
   * The most recent event of a type. A verdict or coverage lapses when the tree is captured anew.
   */
  public <E extends Event> Optional<E> latest(Class<E> type) {
    return Optional.ofNullable(latest.get(type)).map(Entry::event).map(type::cast);
  }

  public Optional<Question> question() {
    return Optional.ofNullable(question);
  }

  /** Nothing unless the run judged someone's patch. */
  public Optional<Answers> answers() {
    return Optional.ofNullable(oracle)
        .flatMap(found -> latest(VerdictReached.class).map(verdict -> Answers.of(found, verdict)));
  }

  /** The records that the plan, gate and status panes depend on. */
  public List<Integer> milestones() {
    return Collections.unmodifiableList(milestones);
  }

  /** How many requests have failed since the model last replied. */
  public int failedRequests() {
    return failedRequests;
  }

  /** Whether text that streams now is the model's, as against a command's. */
  public boolean isModelsTurn() {
    return !(foreground instanceof ToolCalled) && !isChecking();
  }

  private boolean isChecking() {
    return latest.containsKey(ChangeCaptured.class) && !latest.containsKey(VerdictReached.class);
  }

  public int records() {
    return last == null ? 0 : last.seq();
  }

  public int attempt() {
    return attempt;
  }

  public Spending spending() {
    return spending;
  }

  /** How long the run took, or has taken by {@code now}. */
  public Duration elapsed(Instant now) {
    Entry start = latest.get(RunStarted.class);
    Entry end = latest.get(RunEnded.class);
    return start == null
        ? Duration.ZERO
        : Duration.between(start.time(), end == null ? now : end.time());
  }

  public List<Row> actions() {
    return actions.rows();
  }

  public List<Row> plan() {
    return plan.rows();
  }

  public List<Row> gates() {
    return board.rows();
  }

  public List<GateBoard.Standing> standings() {
    return board.standings();
  }

  public List<Row> claims() {
    return Collections.unmodifiableList(claims);
  }

  public String claimCounts() {

    return verified + " verified, " + (claims.size() - verified) + " refused";
  }

  public List<Row> status() {
    List<Row> rows = new ArrayList<>();
    if (last == null) {
      return rows;
    }
    rows.add(
        last.event() instanceof RunEnded
            ? Narration.of(last)
            : new Row(last.seq(), "now", activity(), Tone.PLAIN));
    if (latest(RunStarted.class).filter(run -> run.kind() == RunKind.COMMAND).isPresent()) {
      return rows;
    }
    Entry entry = latest.get(VerdictReached.class);
    if (entry != null && entry.event() instanceof VerdictReached verdict) {
      boolean current = last.seq() == entry.seq() || last.event() instanceof RunEnded;
      rows.add(
          current
              ? Narration.of(entry)
              : new Row(entry.seq(), "earlier", Words.of(verdict.verdict()), Tone.MUTED));
      verdict.reasons().stream()
          .filter(reason -> current && reason.code().blocks())
          .map(Row::of)
          .forEach(rows::add);
    }
    Optional.ofNullable(latest.get(ChangeCaptured.class)).map(Narration::of).ifPresent(rows::add);
    if (spending.tally().replies() > 0) {
      rows.add(new Row("cost", spending.tally().costSaid()));
    }
    spending.cache().ifPresent(rows::add);
    rows.add(new Row(List.of(), "claims", claimCounts(), Tone.PLAIN));
    rows.addAll(claims.subList(Math.max(0, claims.size() - MOST_CLAIMS_SHOWN), claims.size()));
    permission()
        .ifPresent(
            mode -> rows.add(new Row(1, "perm", mode + ", " + denials + " denied", Tone.PLAIN)));
    rows.add(sandbox());
    goal().ifPresent(state -> rows.add(1, new Row(List.of(), "goal", state, Tone.PLAIN)));
    return rows;
  }

  /** The model that is at work, or was last; nothing if the run has none. */
  public Optional<String> model() {
    return Optional.of(model).filter(name -> !name.isEmpty());
  }

  /** The permission mode in force. */
  public Optional<String> permission() {
    return latest(RunResumed.class)
        .map(RunResumed::permission)
        .or(() -> latest(RunStarted.class).map(RunStarted::permission));
  }

  /**
   * The containment that the self-test found. What was only asked for is not shown as if it held.
   */
  public Row sandbox() {
    return Optional.ofNullable(latest.get(SandboxTested.class))
        .map(Narration::of)
        .orElseGet(() -> new Row("sandbox", "not tested"));
  }

  /** The state of the run's goal, if it has one. */
  public Optional<String> goal() {
    return latest(RunStarted.class)
        .filter(run -> run.kind() == RunKind.GOAL)
        .map(_ -> Upkeep.goalState(latest(RunEnded.class), latest(RoundEnded.class)));
  }

  /** What is going on, in a few words. */
  public String activity() {
    if (question != null) {
      return "waiting for you";
    } else if (foreground instanceof ToolCalled call) {
      return "running " + call.tool();
    }
    return checking()
        .map(count -> "checking the change, " + count.done() + " of " + count.all() + " done")
        .orElse(working > 0 ? Words.count(working, "worker") + " at work" : "the model is working");
  }

  /** How far some work has come. */
  public record Count(int done, int all) {}

  /**
   * The gates and checks, while a change is being put to them. The model's own work has no such
   * count.
   */
  public Optional<Count> checking() {
    return latest(BaseSealed.class)
        .filter(_ -> isChecking())
        .map(base -> base.gates().size() + base.checks().size())
        .map(all -> new Count(Math.min(checked, all), all));
  }
}
