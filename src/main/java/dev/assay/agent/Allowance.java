package dev.assay.agent;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.ledger.Usage;
import dev.assay.model.Model;
import dev.assay.model.Price;
import dev.assay.model.UsageLog;
import dev.assay.projection.Conversation;
import dev.assay.projection.Spending;
import dev.assay.projection.Tally;
import dev.assay.verify.Words;
import java.util.Optional;

/** The hard limits on tokens and money: for the run, for the day, and for each model in a day. */
public final class Allowance {
  /** What a limit is on, with its two settings. */
  public enum Scope {
    RUN(Setting.MAX_COST, Setting.MAX_TOKENS),
    DAY(Setting.DAILY_COST, Setting.DAILY_TOKENS),
    MODEL(Setting.MODEL_DAILY_COST, Setting.MODEL_DAILY_TOKENS);

    private final Setting cost;
    private final Setting tokens;

    Scope(Setting cost, Setting tokens) {
      this.cost = cost;
      this.tokens = tokens;
    }

    public Setting cost() {
      return cost;
    }

    public Setting tokens() {
      return tokens;
    }
  }

  private final Settings settings;
  private final UsageLog log;
  private final Purse purse;
  private final String run;

  public Allowance(Settings settings, UsageLog log, Purse purse, String run) {
    this.purse = purse;
    this.run = run;
    this.settings = settings;
    this.log = log;
  }

  /** Which limit forbids another request to {@code model}, if one does. */
  Optional<String> exhausted(Model model, Spending spending, Conversation conversation) {
    // What the provider did not count is estimated, so that the limit holds all the same.
    Purse.Used all =
        purse.note(
            run,
            new Purse.Used(
                spending.steps(),
                conversation.tokensSpent() + spending.besides(),
                spending.own().nanodollars()));
    if (all.steps() >= settings.count(Setting.MAX_STEPS)) {
      return Optional.of(
          "the model used its "
              + Words.count(all.steps(), "step")
              + "; --max-steps sets the limit");
    }
    for (Scope scope : Scope.values()) {
      if (settings.find(scope.tokens).isEmpty() && settings.find(scope.cost).isEmpty()) {
        continue;
      }
      Tally used =
          switch (scope) {
            case RUN -> new Tally(0, all.tokens(), 0, all.nanodollars(), 0);
            case DAY -> log.reckoned().values().stream().reduce(Tally.NONE, Tally::plus);
            case MODEL -> log.reckoned().getOrDefault(model.name(), Tally.NONE);
          };
      if (used.tokens() >= settings.count(scope.tokens)) {
        return Optional.of(
            reached(scope, Words.count(settings.count(scope.tokens), "token"), scope.tokens));
      }
      Optional<String> stop =
          settings
              .find(scope.cost)
              .flatMap(limit -> money(scope, limit, used, spending, model, conversation));
      if (stop.isPresent()) {
        return stop;
      }
    }
    return Optional.empty();
  }

  private static Optional<String> money(
      Scope scope, String limit, Tally used, Spending run, Model model, Conversation conversation) {
    if (model.facts().price() == null) {
      model.lookUp();
    }
    Price price = model.facts().price();
    if (price == null || (run.hasUnpricedSteps() && !price.costsNothing())) {
      return Optional.of(
          "the cost of "
              + model.name()
              + " is unknown, so --"
              + scope.cost.flag()
              + " cannot be kept; give its prices under [models], or limit tokens");
    }
    long next = price.of(new Usage(conversation.tokensInWindow(), 0, null, null, null)).orElse(0L);
    return !price.costsNothing() && used.nanodollars() + next >= Tally.nanodollars(limit)
        ? Optional.of(reached(scope, "$" + limit, scope.cost))
        : Optional.empty();
  }

  private static String reached(Scope scope, String amount, Setting setting) {
    return "the limit of "
        + amount
        + switch (scope) {
          case RUN -> " for the run";
          case DAY -> " for the day";
          case MODEL -> " a day for the model";
        }
        + " is reached; --"
        + setting.flag()
        + " sets it";
  }
}
