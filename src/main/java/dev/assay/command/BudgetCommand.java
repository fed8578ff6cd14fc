package dev.assay.command;

import static java.util.stream.Collectors.joining;

import dev.assay.agent.Allowance;
import dev.assay.config.Preferences;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.ledger.Records;
import dev.assay.model.UsageLog;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Spending;
import dev.assay.projection.Tally;
import dev.assay.session.Session;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Shows the hard limits beside what has been used, or sets one for good. */
final class BudgetCommand implements SlashCommand {
  private static final Pattern CHANGE =
      Pattern.compile("(run|day|model)\\s+(?:(off)|\\$([\\d.]+)|([\\d,]+)\\s*tokens)");

  @Override
  public String usage() {
    return "/budget [run|day|model $DOLLARS|N tokens|off]";
  }

  @Override
  public String help() {
    return "Show the hard limits, or keep one in your settings";
  }

  @Override
  public void run(Session session, String argument) throws IOException {
    Preferences preferences = session.preferences();
    Matcher change = CHANGE.matcher(argument);
    if (change.matches()) {
      Allowance.Scope scope = Words.find(Allowance.Scope.class, change.group(1)).orElseThrow();
      if (change.group(2) != null) {
        preferences.forget(scope.cost());
        preferences.forget(scope.tokens());
      } else if (change.group(3) != null) {
        preferences.save(scope.cost(), change.group(3));
      } else {
        preferences.save(scope.tokens(), change.group(4).replace(",", ""));
      }
    } else if (!argument.isEmpty()) {
      throw new UsageException("Usage: " + usage());
    }
    if (change.matches()) {
      session.tell(Page.note("kept", "in your " + Settings.FILE + ", for later sessions too"));
    }
    Map<String, Tally> today = new UsageLog(preferences.folders()).on(UsageLog.now());
    List<Records> runs = UsageCommand.withAModel(session);
    Settings settings = preferences.settings();
    session.tell(
        new Page(
            "budget",
            List.of(
                row(
                    Allowance.Scope.RUN,
                    settings,
                    runs.isEmpty()
                        ? ""
                        : "; the last run: " + Spending.of(runs.getLast()).describe()),
                row(
                    Allowance.Scope.DAY,
                    settings,
                    today.values().stream()
                        .reduce(Tally::plus)
                        .map(all -> "; today: " + all.describe())
                        .orElse("")),
                row(
                    Allowance.Scope.MODEL,
                    settings,
                    today.entrySet().stream()
                        .map(each -> "\n" + each.getKey() + " today: " + each.getValue().describe())
                        .collect(joining())))));
  }

  private static Row row(Allowance.Scope scope, Settings settings, String used) {
    String limits =
        Stream.of(
                settings.find(scope.cost()).map(dollars -> "$" + dollars),
                settings.find(scope.tokens()).map(tokens -> tokens + " tokens"))
            .flatMap(Optional::stream)
            .collect(joining(" and "));
    return new Row(
        "budget",
        Words.of(scope)
            + ": "
            + (limits.isEmpty()
                ? "no limit"
                : "at most " + limits + (scope == Allowance.Scope.MODEL ? " each in a day" : ""))
            + used);
  }
}
