package dev.assay.agent;

import dev.assay.ledger.Event.ModelReplied;
import dev.assay.projection.Plan;
import dev.assay.verify.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decides whether a reply with no tool call really ends the model's work. */
final class StopGate {
  private static final int MOST_NUDGES = 3;
  private static final Pattern BLOCKED =
      Pattern.compile("(?im)^[\\s*_#>]*blocked[*_]*(?::|, because)");
  private static final Pattern CALL_AS_TEXT =
      Pattern.compile("(?m)^\\s*(?:<tool_call>|<function[= ]|<invoke |\\[TOOL_CALLS]|<\\|tool)");

  private int nudges;
  private boolean workedSinceNudge = true;

  static boolean isBlocked(ModelReplied reply) {
    return BLOCKED.matcher(reply.text()).find();
  }

  /** Why the reply cannot be the last, if it cannot. */
  static Optional<String> objection(ModelReplied reply, Plan plan) {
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
        : Optional.of("Steps of the plan are still open: " + Words.some(open));
  }

  void noteWork() {
    workedSinceNudge = true;
  }

  /** Takes one of the few nudges there are. None follows one that brought no work. */
  boolean tryNudge() {
    boolean allowed = workedSinceNudge && nudges++ < MOST_NUDGES;
    workedSinceNudge = false;
    return allowed;
  }
}
