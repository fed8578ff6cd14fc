package dev.assay.tool;

import dev.assay.config.Permission;
import dev.assay.config.Settings;
import dev.assay.syntax.ShellLine;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Decides whether a call runs, needs the person, or is denied. Used by the agent thread. */
public final class Permissions {
  private static final Pattern MAY_CONCERN_GIT = Pattern.compile("git|uninstall");

  /** What is to become of a call. */
  sealed interface Ruling {
    /** It runs. */
    record Allow() implements Ruling {}

    /**
     * It needs approval.
     *
     * @param kind the calls that a yes may be extended to; empty if none
     */
    record Ask(String kind, String warning) implements Ruling {}

    /** It does not run. */
    record Deny(String reason) implements Ruling {}
  }

  private final Permission mode;
  private final List<CommandRule> allow;
  private final List<CommandRule> deny;
  private final PathPolicy policy;
  private final BooleanSupplier isContained;
  private final Predicate<String> isGranted;

  /** {@code isGranted} says whether the person has allowed a kind of call for the session. */
  public Permissions(
      Settings settings,
      PathPolicy policy,
      BooleanSupplier isContained,
      Predicate<String> isGranted) {
    this.mode = settings.permission();
    this.allow = settings.rules("allow").stream().map(CommandRule::of).toList();
    this.deny = settings.rules("deny").stream().map(CommandRule::of).toList();
    this.policy = policy;
    this.isContained = isContained;
    this.isGranted = isGranted;
  }

  Ruling judge(Tool tool, Arguments arguments) throws ToolException, IOException {
    boolean isInside = true;
    for (String path : tool.paths(arguments)) {
      Optional<String> denial =
          switch (tool.effect()) {
            case WRITE -> policy.writeDenial(path);
            case SHELL -> policy.wordDenial(path);
            case NONE, READ, FETCH, OUTSIDE -> policy.denial(path);
          };
      if (denial.isPresent()
          && !(tool.effect() == Effect.SHELL
              && KnownCommands.onlyMentions(tool.subject(arguments), path))) {
        return new Ruling.Deny(denial.get());
      }
      isInside &= tool.effect() == Effect.SHELL || policy.isAtHand(policy.resolve(path));
    }
    if (tool.effect() == Effect.SHELL) {
      return judge(tool.subject(arguments));
    } else if (mode != Permission.YOLO
        && (tool.effect() == Effect.FETCH || tool.effect() == Effect.OUTSIDE)) {
      return new Ruling.Ask(tool.kind(arguments), "");
    } else if (tool.effect() == Effect.NONE
        || mode == Permission.YOLO
        || (mode == Permission.AUTO && isInside)) {
      return new Ruling.Allow();
    }
    return new Ruling.Ask(
        !isInside
            ? ""
            : tool.effect() == Effect.READ ? "reads in the workspace" : "edits in the workspace",
        "");
  }

  /** Whether a command would have git throw away uncommitted work. */
  static boolean discardsWork(String command) {
    return MAY_CONCERN_GIT.matcher(command).find()
        && KnownCommands.discardsWork(ShellLine.parse(command));
  }

  Ruling judge(String command) {
    if (mode == Permission.YOLO && deny.isEmpty() && !MAY_CONCERN_GIT.matcher(command).find()) {
      return new Ruling.Allow();
    }
    ShellLine line = ShellLine.parse(command);
    for (CommandRule rule : deny) {
      if (line.parts().stream().anyMatch(rule::denies)) {
        return new Ruling.Deny(
            "the rule \"" + rule + "\" denies it. Do not look for another way to do that");
      }
    }
    if (mode == Permission.YOLO) {
      return unasked(line);
    } else if (KnownCommands.skipsHooks(line)) {
      return new Ruling.Ask("", "It gets past a git hook.");
    } else if (KnownCommands.discardsWork(line)) {
      return new Ruling.Ask("", "It can throw away uncommitted work. A checkpoint is saved first.");
    } else if (line.clarity() != ShellLine.Clarity.PLAIN
        || line.parts().isEmpty()
        || !line.variables().stream().allMatch(KnownCommands::isHarmless)) {
      return new Ruling.Ask("", "");
    }
    List<String> open =
        line.parts().stream()
            .filter(part -> !isAllowed(part))
            .map(Permissions::kind)
            .distinct()
            .toList();
    return open.isEmpty()
        ? new Ruling.Allow()
        : new Ruling.Ask(open.size() == 1 ? open.getFirst() : "", "");
  }

  /** What would have been put to the person in any other mode, and must not happen without them. */
  private Ruling unasked(ShellLine line) {
    if (KnownCommands.skipsHooks(line)) {
      return new Ruling.Deny(
          "only the person may skip a git hook. Fix what it objects to, or say that you are"
              + " blocked");
    }
    return !deny.isEmpty() && line.clarity() == ShellLine.Clarity.OPAQUE
        ? new Ruling.Deny(
            "it cannot be held against the deny rules. Write it more plainly, naming each program")
        : new Ruling.Allow();
  }

  private boolean isAllowed(ShellLine.Part part) {
    return allow.stream().anyMatch(rule -> rule.allows(part))
        || isGranted.test(kind(part))
        || (mode == Permission.AUTO
            && KnownCommands.onlyReads(part)
            && staysAtHand(part)
            && isContained.getAsBoolean());
  }

  /** Whether none of its arguments leads out of the workspace, or could once it is expanded. */
  private boolean staysAtHand(ShellLine.Part part) {
    if (part.program().equals("echo")) {
      return true;
    }
    return !(part.program().equals("cd")
            && part.arguments().stream().allMatch(word -> word.startsWith("-")))
        && part.arguments().stream()
            .map(word -> word.replaceFirst("^-[\\w-]*=?", ""))
            .allMatch(word ->
                part.isLiteral()
                    ? policy.isWordAtHand(word)
                    : !word.matches("(?s)[~/].*|.*(\\.\\.|\\$[A-Z]).*"));
  }

  /** A program with its first word, which for most tools says what it is to do. */
  private static String kind(ShellLine.Part part) {
    List<String> words = part.words();
    List<String> start = words.subList(0, Math.min(words.size(), words.indexOf("-m") == 1 ? 3 : 2));
    // After such an option comes a whole program, so a yes to all of those would be a yes to
    // anything.
    boolean runsCode = part.runsOthers() || start.getLast().matches("-\\w*[ce]|--eval|eval");
    return !runsCode && start.stream().allMatch(word -> word.matches("[\\w./:-]+"))
        ? "commands that start with " + String.join(" ", start)
        : "";
  }
}
