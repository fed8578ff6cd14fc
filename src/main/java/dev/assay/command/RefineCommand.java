package dev.assay.command;

import static java.util.stream.Collectors.toMap;

import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.context.Extension;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Records;
import dev.assay.model.ModelException;
import dev.assay.projection.Narration;
import dev.assay.session.Job;
import dev.assay.session.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Does the last request again in another way. */
final class RefineCommand implements SlashCommand {
  private static final Pattern OPTION = Pattern.compile("(?:^|\\s)(model|skills|name)=(\\S+)");

  @Override
  public String usage() {
    return "/refine [FOCUS] [model=MODEL] [skills=A,B|none] [name=CHECKPOINT]";
  }

  @Override
  public String help() {
    return "Replay the last request another way, and keep the better result";
  }

  @Override
  public boolean concernsEarlierRuns(String argument) {
    return true;
  }

  @Override
  public void run(Session session, String argument) throws IOException, ModelException {
    session.requireIdle();
    List<Records> runs =
        session.conversation().reversed().stream()
            .dropWhile(run ->
                !run.start().kind().isTheModels() || run.last(ChangeCaptured.class).isEmpty())
            .toList()
            .reversed();
    if (runs.isEmpty()) {
      throw new UsageException("This conversation has no request to replay");
    }
    Map<String, String> options =
        OPTION
            .matcher(argument)
            .results()
            .collect(
                toMap(option -> option.group(1), option -> option.group(2), (_, later) -> later));
    Map<Setting, String> settings = new EnumMap<>(Setting.class);
    List<String> instructions =
        new ArrayList<>(List.of(OPTION.matcher(argument).replaceAll("").strip()));
    if (options.containsKey("model")) {
      settings.put(Setting.MODEL, session.workshop().models().named(options.get("model")).name());
    }
    if (options.containsKey("skills")) {
      settings.put(Setting.SKILLS, "false");
      for (String name :
          options.get("skills").equals("none")
              ? new String[0]
              : options.get("skills").split(",", -1)) {
        instructions.add(
            "Follow this skill:\n"
                + Shelves.require(session, Extension.Kind.SKILL, name, "/skills").sheet().body());
      }
    }
    if (settings.isEmpty() && instructions.getFirst().isEmpty()) {
      instructions.add(
          "An earlier try at this ended as "
              + Narration.withReasons(runs.getLast().last(VerdictReached.class).orElseThrow())
              + "\nLook for a simpler change, and test it more closely.");
    }
    session.start(
        new Job.Refine(
            (name() + " " + argument).strip(),
            runs,
            String.join("\n\n", instructions).strip(),
            settings,
            Optional.ofNullable(options.get("name"))));
  }
}
