package dev.assay.command;

import dev.assay.ledger.Records;
import dev.assay.model.UsageLog;
import dev.assay.projection.Excerpt;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Spending;
import dev.assay.projection.Tally;
import dev.assay.session.Session;
import dev.assay.verify.Printable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Shows tokens and cost by run, by model and by day. */
final class UsageCommand implements SlashCommand {
  private static final int MOST_RUNS = 10;
  private static final int DAYS = 30;

  @Override
  public String usage() {
    return "/usage";
  }

  @Override
  public String help() {
    return "Show tokens and cost by run, model and day";
  }

  @Override
  public boolean concernsEarlierRuns(String argument) {
    return true;
  }

  @Override
  public void run(Session session, String argument) {
    List<Row> rows = new ArrayList<>();
    List<Records> runs = withAModel(session);
    runs.stream()
        .skip(Math.max(0, runs.size() - MOST_RUNS))
        .forEach(run ->
            rows.add(
                new Row(
                    "run",
                    Excerpt.of(Printable.line(run.start().task()), 40)
                        + ": "
                        + Spending.of(run).describe())));
    UsageLog log = new UsageLog(session.preferences().folders());
    Map<String, Tally> byModel = new TreeMap<>();
    List<Row> days = new ArrayList<>();
    for (LocalDate day :
        UsageLog.now().minusDays(DAYS - 1).datesUntil(UsageLog.now().plusDays(1)).toList()) {
      Map<String, Tally> used = log.on(day);
      used.forEach((model, tally) -> byModel.merge(model, tally, Tally::plus));
      used.values().stream()
          .reduce(Tally::plus)
          .ifPresent(all ->
              days.add(
                  new Row(
                      day.equals(UsageLog.now()) ? "today" : "day", day + ": " + all.describe())));
    }
    byModel.forEach((model, tally) ->
        rows.add(new Row("model", model + " in " + DAYS + " days: " + tally.describe())));
    rows.addAll(days);
    session.tell(
        rows.isEmpty()
            ? Page.note("usage", "nothing has been used in " + DAYS + " days")
            : new Page("usage", rows));
  }

  static List<Records> withAModel(Session session) {
    return Stream.concat(session.runs().stream(), session.running().stream())
        .filter(run -> !run.start().model().isEmpty())
        .toList();
  }
}
