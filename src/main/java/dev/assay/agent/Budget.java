package dev.assay.agent;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.projection.Conversation;
import dev.assay.projection.Spending;
import dev.assay.verify.Words;
import java.util.Optional;

/** The limits of one run. */
public record Budget(int steps, int tokens, int windowTokens, int attempts) {
  public static Budget from(Settings settings) {
    return new Budget(
        settings.count(Setting.MAX_STEPS),
        settings.count(Setting.MAX_TOKENS),
        settings.count(Setting.CONTEXT_WINDOW_TOKENS),
        settings.count(Setting.ATTEMPTS));
  }

  /** Which limit forbids another request, if one does. */
  Optional<String> exhausted(Spending spending, Conversation conversation) {
    if (spending.steps() >= steps) {
      return Optional.of(
          "the model used its " + Words.count(steps, "step") + "; --max-steps sets the limit");
    } else if (conversation.tokensSpent() >= tokens) {
      return Optional.of(
          "the model used its " + Words.count(tokens, "token") + "; --max-tokens sets the limit");
    } else if (conversation.tokensInWindow() >= windowTokens) {
      return Optional.of(
          "the conversation filled its window of "
              + Words.count(windowTokens, "token")
              + "; --context-window-tokens sets the size");
    }
    return Optional.empty();
  }
}
