package dev.assay.agent;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.projection.Conversation;
import dev.assay.projection.Spending;
import dev.assay.verify.Words;
import java.time.Duration;
import java.util.Optional;

/** The limits of one run. One that is not set is {@link Integer#MAX_VALUE}. */
public record Budget(
    int steps,
    int tokens,
    int windowTokens,
    int compactionTokens,
    int attempts,
    Slicing slicing,
    boolean stopGate) {
  private static final int USUAL_COMPACTION_TOKENS = 60_000;

  /**
   * How long a stretch of work may be before it has to show progress, and how many there may be.
   */
  public record Slicing(int calls, Duration time, int most) {}

  public static Budget from(Settings settings) {
    int window = settings.count(Setting.CONTEXT_WINDOW_TOKENS);
    return new Budget(
        settings.count(Setting.MAX_STEPS),
        settings.count(Setting.MAX_TOKENS),
        window,
        settings
            .find(Setting.COMPACTION_TRIGGER_TOKENS)
            .map(Integer::parseInt)
            .orElse(Math.min(USUAL_COMPACTION_TOKENS, window / 2)),
        settings.count(Setting.ATTEMPTS),
        new Slicing(
            settings.count(Setting.SLICE_CALLS),
            Duration.ofMinutes(settings.count(Setting.SLICE_MINUTES)),
            settings.count(Setting.SLICES)),
        settings.isOn(Setting.STOP_GATE));
  }

  /** Which limit forbids another request, if one does. */
  Optional<String> exhausted(Spending spending, Conversation conversation) {
    if (spending.steps() >= steps) {
      return Optional.of(
          "the model used its " + Words.count(steps, "step") + "; --max-steps sets the limit");
    } else if (conversation.tokensSpent() + spending.besides() >= tokens) {
      return Optional.of(
          "the model used its " + Words.count(tokens, "token") + "; --max-tokens sets the limit");
    }
    return Optional.empty();
  }
}
