package dev.assay.command;

import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Resources;
import dev.assay.config.Setting;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.model.ModelException;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Job;
import dev.assay.session.Request;
import dev.assay.session.Session;
import dev.assay.session.Update;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The registry of slash commands. */
public final class Commands {
  public static final List<SlashCommand> ALL =
      List.of(
          new Simple("/help", "List the commands", session -> session.tell(help())),
          new Simple(
              "/walkthrough",
              "Explain how a task is judged, and what to try",
              session -> session.tell(walkthrough())),
          new ModelCommand(),
          new Simple(
              "/openrouter-free", "Use OpenRouter's free router", ModelCommand::useFreeRouter),
          new KeysCommand(),
          new OpenAiLoginCommand(),
          new UsageCommand(),
          new BudgetCommand(),
          new Simple(
              "/doctor",
              "Check all that a run needs",
              session ->
                  session.tell(
                      new Page(
                          "doctor",
                          Doctor.examine(
                              session.preferences().environment(), session::preferences)))),
          new Choice(Setting.MODE, "Show or set how the model works"),
          new Choice(Setting.PERM, "Show or set what the model may do without approval"),
          new Choice(Setting.SANDBOX, "Show or set how commands are contained"),
          new Simple(
              "/diff",
              "Read the change, file by file",
              session -> session.post(new Update.Wanted(Update.View.DIFF))),
          new Simple(
              "/gates",
              "Run the gates with no model",
              session -> session.start(new Job.Gates("Run the gates"))),
          new Simple(
              "/evidence",
              "Show what the last task left behind",
              session -> session.post(new Update.Wanted(Update.View.EVIDENCE))),
          new Simple(
              "/accept",
              "Take the files as they are for the base, though they were not verified",
              Commands::accept),
          new UndoCommand(false),
          new UndoCommand(true),
          new CheckpointCommand(),
          new GoalCommand(),
          new Simple("/compact", "Shorten the conversation now", Commands::compact),
          new Simple(
              "/sessions",
              "List this workspace's sessions",
              session -> session.tell(ResumeCommand.list(session))),
          new SaveCommand(),
          new ResumeCommand(),
          new ExportCommand(),
          new PaletteCommand(),
          new Simple(
              "/palettes",
              "List the themes",
              session -> session.tell(PaletteCommand.list(session.preferences()))),
          new AccessibilityCommand(),
          new VoiceCommand(),
          new Simple(
              "/clear",
              "Start a new conversation; files and the base stay as they are",
              Commands::clear),
          new Simple("/exit", "End the session", session -> session.send(new Request.Close())));

  // A second slash or a dot makes it a path, with which a task may well begin.
  private static final Pattern COMMAND = Pattern.compile("(?s)(/[\\w-]*)(?:\\s+(.*))?");

  private Commands() {}

  /** What to do for the text, if it is a slash command. */
  public static Optional<Session.Step> parse(String text) {
    Matcher words = COMMAND.matcher(text.strip());
    if (!words.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        session ->
            ALL.stream()
                .filter(command -> command.name().equals(words.group(1)))
                .findFirst()
                .orElseThrow(
                    () ->
                        new UsageException(
                            "There is no command " + words.group(1) + "; /help lists them"))
                .run(session, requireNonNullElse(words.group(2), "")));
  }

  /** Whether the text may hold a key, and so must not be kept. */
  public static boolean isSecret(String text) {
    return text.strip().matches("(?s)/keys\\s+\\S+\\s.*");
  }

  /**
   * Whether the text is a command that, given alone, can only mean the workspace's last session.
   */
  public static boolean concernsEarlierRuns(String text) {
    Matcher words = COMMAND.matcher(text.strip());
    return words.matches()
        && ALL.stream()
            .anyMatch(
                command ->
                    command.name().equals(words.group(1))
                        && command.concernsEarlierRuns(requireNonNullElse(words.group(2), "")));
  }

  private static void compact(Session session) throws IOException, ModelException {
    if (session.steering().isPresent()) {
      session.steering().get().compactSoon();
      session.tell(Page.note("compact", "before the model's next step"));
    } else if (session.conversation().isEmpty()) {
      throw new UsageException("There is no conversation yet");
    } else {
      session.start(new Job.Compact("/compact"));
    }
  }

  private static Page help() {
    return new Page(
        "commands",
        Stream.concat(
                ALL.stream()
                    .map(
                        command ->
                            new Row(
                                command.name(),
                                command.help()
                                    + (command.usage().contains(" ")
                                        ? ": " + command.usage()
                                        : ""))),
                Stream.of(
                    new Row("!COMMAND", "Run a shell command yourself, on record"),
                    new Row("@FILE", "Name a file in a task; an image is attached"),
                    new Row("keys", "Press ? in a pane, or Shift+F12 for the F-keys")))
            .toList());
  }

  private static Page walkthrough() {
    Table steps = Resources.toml(Commands.class, "walkthrough.toml");
    return new Page(
        "walkthrough",
        steps.keys().stream().map(label -> new Row(label, steps.text(label))).toList());
  }

  private static void accept(Session session) {
    session.requireIdle();
    session.tell(
        Page.note(
            "base",
            session.workshop().acceptTree()
                ? "accepted; the next task starts from the files as they are"
                : "nothing awaits you; the next task starts from the files as they are"));
  }

  private static void clear(Session session) {
    session.requireIdle();
    session.forget();
    session.tell(
        Page.note("cleared", "the model has forgotten the conversation; its bundles remain"));
  }

  /** A command that takes no argument. */
  private record Simple(String usage, String help, Session.Step step) implements SlashCommand {
    @Override
    public void run(Session session, String argument)
        throws IOException, ModelException, InterruptedException {
      if (!argument.isEmpty()) {
        throw new UsageException(usage + " takes nothing after it");
      }
      step.take(session);
    }
  }
}
