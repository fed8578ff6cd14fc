package dev.assay.agent;

import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Stop;
import dev.assay.projection.Conversation;
import dev.assay.projection.Plan;
import dev.assay.tool.Hooks;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Decides whether a reply with no tool call really ends the model's work. */
final class StopGate {
  private static final int MOST_NUDGES = 3;
  // Further down it has to lead a sentence, since it may as well be a row of a table.
  private static final Pattern BLOCKED =
      Pattern.compile(
          "(?im)\\A[\\s*_#>]*blocked[*_]*:|^[ \\t*_#>]*blocked[*_]*(?::|, because)[\\s*_]*\\S+"
              + " \\S+");
  private static final Pattern CALL_AS_TEXT =
      Pattern.compile("(?m)^\\s*(?:<tool_call>|<function[= ]|<invoke |\\[TOOL_CALLS]|<\\|tool)");

  private final boolean sendsBack;
  private final Hooks hooks;
  private final Coach coach;
  private int nudges;
  private boolean workedSinceNudge = true;

  /**
   * With {@code sendsBack} off, an open plan ends the work at once, though still not as completed.
   */
  StopGate(boolean sendsBack, Hooks hooks, Coach coach) {
    this.hooks = hooks;
    this.coach = coach;
    this.sendsBack = sendsBack;
  }

  static boolean isBlocked(String reply) {
    return BLOCKED.matcher(reply).find();
  }

  void noteWork() {
    workedSinceNudge = true;
  }

  /** How the work ends; nothing if the model was given one of the few nudges there are. */
  Optional<RunEnded> judge(ModelReplied reply, Plan plan, Consumer<String> nudge) {
    Coach.Advice advice = coach.advise();
    // One that gives up before it has looked is sent back once.
    if (isBlocked(reply.text()) && (advice.shortfall().isEmpty() || nudges > 0 || !sendsBack)) {
      return Optional.of(new RunEnded(Stop.NEEDS_PERSON, "the model says that it is blocked"));
    }
    Optional<String> objection =
        objection(reply, plan)
            .or(advice::shortfall)
            .or(() -> hooks.onStop(reply.text()).map(why -> "Before you stop, " + why));
    if (objection.isEmpty()) {
      advice.reminder().ifPresent(nudge);
      return Optional.of(new RunEnded(Stop.COMPLETED, "")).filter(_ -> advice.reminder().isEmpty());
    } else if (!sendsBack || !workedSinceNudge || nudges++ >= MOST_NUDGES) {
      return Optional.of(new RunEnded(Stop.UNFINISHED, objection.get()));
    }
    workedSinceNudge = false;
    nudge.accept(
        objection.get()
            + ". Carry on, drop what no longer applies, or reply with \"Blocked:\" and the"
            + " reason.");
    return Optional.empty();
  }

  private static Optional<String> objection(ModelReplied reply, Plan plan) {
    if (reply.cut()) {
      return Optional.of("The reply ran into the output limit");
    } else if (reply.text().isBlank()) {
      return Optional.of("The reply was empty");
    } else if (CALL_AS_TEXT.matcher(reply.text()).find()) {
      return Optional.of("The reply wrote a tool call as text, so nothing ran");
    }
    List<String> open = plan.openSteps();
    return open.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Steps of the plan are still open: "
                + Conversation.clip(String.join("; ", open), 2000));
  }
}
