package dev.assay.agent;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.model.Model;
import java.time.Duration;
import java.util.Optional;

/** How long a run's work and conversation may grow. {@link Allowance} has what it may spend. */
public record Budget(
    Optional<Integer> windowTokens,
    Optional<Integer> compactionTokens,
    int attempts,
    Slicing slicing,
    boolean stopGate) {
  /** Taken for the window of a model that nothing is known of. */
  static final int CAUTIOUS_WINDOW = 32_000;

  private static final int USUAL_COMPACTION_TOKENS = 60_000;

  /**
   * How long a stretch of work may be before it has to show progress, and how many there may be.
   */
  public record Slicing(int calls, Duration time, int most) {}

  public static Budget from(Settings settings) {
    return new Budget(
        settings.find(Setting.CONTEXT_WINDOW_TOKENS).map(Integer::valueOf),
        settings.find(Setting.COMPACTION_TRIGGER_TOKENS).map(Integer::valueOf),
        settings.count(Setting.ATTEMPTS),
        new Slicing(
            settings.count(Setting.SLICE_CALLS),
            Duration.ofMinutes(settings.count(Setting.SLICE_MINUTES)),
            settings.count(Setting.SLICES)),
        settings.isOn(Setting.STOP_GATE));
  }

  /** For a model that cannot write, and so could put nothing right. */
  public Budget withOneAttempt() {
    return new Budget(windowTokens, compactionTokens, 1, slicing, stopGate);
  }

  /** The window, if it is known. A guess is reason to compact, and none to stop. */
  Optional<Integer> window(Model model) {
    return windowTokens.or(() -> Optional.ofNullable(model.facts().window()));
  }

  int compactionTrigger(Model model) {
    return compactionTokens.orElseGet(
        () -> Math.min(USUAL_COMPACTION_TOKENS, window(model).orElse(CAUTIOUS_WINDOW) / 2));
  }
}
