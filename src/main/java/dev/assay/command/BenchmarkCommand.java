package dev.assay.command;

import dev.assay.config.UsageException;
import dev.assay.context.Profile;
import dev.assay.ledger.Records;
import dev.assay.model.ModelException;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Job;
import dev.assay.session.Session;
import dev.assay.signal.Assessment;
import java.io.IOException;
import java.util.Optional;

/** Does one task in benchmark mode, by a profile's method. */
final class BenchmarkCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/benchmark [PROFILE] TASK";
  }

  @Override
  public String help() {
    return "Do a task as a benchmark, and score the process; alone, list the profiles";
  }

  @Override
  public void run(Session session, String argument) throws IOException, ModelException {
    String[] words = argument.split("\\s+", 2);
    Optional<Profile> named = Profile.find(words[0]);
    if (argument.isEmpty()) {
      session.tell(
          new Page(
              "profiles",
              Profile.all().stream()
                  .map(profile -> new Row(profile.name(), profile.help()))
                  .toList()));
    } else if (named.isPresent() && words.length == 1) {
      throw new UsageException("Give a task after the profile: " + usage());
    } else {
      session.start(
          new Job.Benchmark(
              named.isPresent() ? words[1] : argument, named.orElseGet(Profile::generic), ""));
    }
  }

  static void showSignals(Session session) {
    Records run =
        session
            .running()
            .or(() ->
                session.runs().reversed().stream()
                    .filter(each -> each.start().kind().isTheModels())
                    .findFirst())
            .orElseThrow(() ->
                new UsageException("No task has run yet. For a past one: assay signals BUNDLE"));
    session.tell(new Assessment(run).page(true));
  }
}
