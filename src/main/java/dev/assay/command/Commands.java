package dev.assay.command;

import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Resources;
import dev.assay.config.Setting;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.context.Library;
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
  private static final List<SlashCommand> OWN =
      List.of(
          new Simple("/help", "List the commands", session -> session.tell(help(session))),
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
          new ModeCommand(),
          new TddCommand(),
          new ReviewCommand(),
          new Simple(
              "/audit",
              "Check the project's health, with no model or network",
              session -> session.tell(Health.examine(session))),
          new BenchmarkCommand(),
          Simple.lookingBack(
              "/signals",
              "Score how the running or last task goes about its work",
              BenchmarkCommand::showSignals),
          new Choice(Setting.PERM, "Show or set what the model may do without approval"),
          new Choice(Setting.SANDBOX, "Show or set how commands are contained"),
          Simple.lookingBack(
              "/diff",
              "Read the change, file by file",
              session -> session.post(new Update.Wanted(Update.View.DIFF))),
          new Simple(
              "/gates",
              "Run the gates with no model",
              session -> session.start(new Job.Gates("Run the gates"))),
          Simple.lookingBack(
              "/evidence",
              "Show what the last task left behind",
              session -> session.post(new Update.Wanted(Update.View.EVIDENCE))),
          Simple.lookingBack(
              "/accept",
              "Take the files as they are for the base, though they were not verified",
              Commands::accept),
          new UndoCommand(false),
          new UndoCommand(true),
          new CheckpointCommand(),
          new GoalCommand(),
          new SwarmCommand(),
          new Taking(
              "/orchestrate GOAL",
              "Split a goal among workers, and land their work on a branch",
              Commands::orchestrate),
          new RefineCommand(),
          Simple.lookingBack(
              "/workers",
              "List the last run's workers",
              session -> session.post(new Update.Wanted(Update.View.WORKERS))),
          Simple.lookingBack("/compact", "Shorten the conversation now", Commands::compact),
          new Simple(
              "/sessions",
              "List this workspace's sessions",
              session -> session.tell(ResumeCommand.list(session))),
          new SaveCommand(),
          new ResumeCommand(),
          new ExportCommand(),
          new MemoryCommand(),
          new Simple("/learn", "Draw lessons from verified runs into memory", Learning::learn),
          new Taking(
              "/evolve [approve NAME|decline NAME]",
              "Turn repeated lessons into skills, for you to approve",
              Learning::evolve),
          new Taking(
              "/prune [DAYS]",
              "Forget what runs left in memory that is now stale",
              Learning::prune),
          new Taking("/skills [WORDS]", "List or search the skills", Shelves::listSkills),
          new Taking("/skill-show NAME", "Read a skill", Shelves::showSkill),
          new Taking(
              "/role [NAME [TASK]]",
              "List the roles, read one, or do a task in one",
              Shelves::role),
          new PluginsCommand(),
          new Taking(
              "/ecc-install [MIRROR]",
              "Install the everything-claude-code collection",
              PluginsCommand::installEcc),
          new Taking("/ecc-guide [WORDS]", "Browse that collection", PluginsCommand::guideToEcc),
          new Simple("/mcp", "Start the MCP servers, and list their tools", ServerCommands::list),
          new Taking(
              "/stitch-config [remove]",
              "Keep a Google Stitch key, for design mode",
              ServerCommands::configureStitch),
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

  public static final List<SlashCommand> ALL =
      Stream.concat(OWN.stream(), ResearchCommands.ALL.stream()).toList();

  // A second slash or a dot makes it a path, with which a task may well begin.
  private static final Pattern COMMAND = Pattern.compile("(?s)(/[\\w:-]*)(?:\\s+(.*))?");

  private Commands() {}

  /** What to do for the text, if it is a slash command. */
  public static Optional<Session.Step> parse(String text) {
    Matcher words = COMMAND.matcher(text.strip());
    if (!words.matches()) {
      return Optional.empty();
    }
    String name = words.group(1);
    String argument = requireNonNullElse(words.group(2), "");
    return Optional.of(
        find(name)
            .<Session.Step>map(command -> session -> command.run(session, argument))
            .orElse(session -> Shelves.run(session, name, argument)));
  }

  /** Whether the text may hold a key, and so must not be kept. */
  public static boolean isSecret(String text) {
    return text.strip().matches("(?s)(/keys\\s+\\S+|/stitch-config)\\s.*");
  }

  /**
   * Whether the text is a command that, given alone, can only mean the workspace's last session.
   */
  public static boolean concernsEarlierRuns(String text) {
    Matcher words = COMMAND.matcher(text.strip());
    return words.matches()
        && ALL.stream()
            .anyMatch(command ->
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

  /**
   * The flag to give instead, if the text is a command whose whole effect ends with its session.
   */
  public static Optional<String> flagFor(String text) {
    Matcher words = COMMAND.matcher(text.strip());
    return words.matches() && words.group(2) != null
        ? find(words.group(1))
            .flatMap(SlashCommand::sessionSetting)
            .map(setting -> "--" + setting.flag() + " " + words.group(2))
        : Optional.empty();
  }

  /** These commands, and after them the {@code added} ones that they do not hide. */
  public static List<Row> listed(List<Row> added) {
    return Stream.concat(
            ALL.stream().map(command -> new Row(command.name(), command.help())),
            added.stream().filter(row -> find(row.label()).isEmpty()))
        .toList();
  }

  private static Optional<SlashCommand> find(String name) {
    return ALL.stream().filter(command -> command.name().equals(name)).findFirst();
  }

  private static Page help(Session session) throws IOException {
    List<String> added =
        listed(new Library(session.workshop().reach(), _ -> {}).commands()).stream()
            .skip(ALL.size())
            .map(Row::label)
            .toList();
    return new Page(
        "commands",
        Stream.concat(
                ALL.stream()
                    .map(command ->
                        new Row(
                            command.name(),
                            command.help()
                                + (command.usage().contains(" ") ? ": " + command.usage() : ""))),
                Stream.of(
                    new Row("from files", String.join(" ", added)),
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

  private static void orchestrate(Session session, String goal) throws IOException, ModelException {
    if (goal.isEmpty()) {
      throw new UsageException("Usage: /orchestrate GOAL");
    }
    session.start(new Job.Team(goal, true, Optional.empty(), Optional.empty()));
  }

  private static void accept(Session session) throws IOException, ModelException {
    session.requireIdle();
    String next = "; the next task starts from the files as they are";
    if (session.workshop().acceptTree()) {
      session.start(
          new Job.Accept("/accept"), _ -> session.tell(Page.note("base", "accepted" + next)));
    } else {
      session.tell(Page.note("base", "nothing awaits you" + next));
    }
  }

  private static void clear(Session session) {
    session.requireIdle();
    session.forget();
    session.tell(
        Page.note("cleared", "the model has forgotten the conversation; its bundles remain"));
  }

  private interface Action {
    void run(Session session, String argument)
        throws IOException, ModelException, InterruptedException;
  }

  /** A command that is one method elsewhere. */
  private record Taking(String usage, String help, Action action) implements SlashCommand {
    @Override
    public void run(Session session, String argument)
        throws IOException, ModelException, InterruptedException {
      action.run(session, argument);
    }
  }

  /** A command that takes no argument. */
  private record Simple(String usage, String help, Session.Step step, boolean looksBack)
      implements SlashCommand {
    Simple(String usage, String help, Session.Step step) {
      this(usage, help, step, false);
    }

    static Simple lookingBack(String usage, String help, Session.Step step) {
      return new Simple(usage, help, step, true);
    }

    @Override
    public boolean concernsEarlierRuns(String argument) {
      return looksBack;
    }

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
