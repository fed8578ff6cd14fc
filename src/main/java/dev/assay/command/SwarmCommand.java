package dev.assay.command;

import static java.util.stream.Collectors.joining;

import dev.assay.config.UsageException;
import dev.assay.context.Extension;
import dev.assay.context.Keywords;
import dev.assay.context.Library;
import dev.assay.context.SkillOffer;
import dev.assay.ledger.TeamTask;
import dev.assay.model.ModelException;
import dev.assay.session.Feed;
import dev.assay.session.Job;
import dev.assay.session.Prompt;
import dev.assay.session.Session;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Has several roles study a task before the main agent takes it. */
final class SwarmCommand implements SlashCommand {
  private static final int INFERRED = 3;
  private static final int MOST = 12;
  private static final List<String> USUAL = List.of("explorer", "architect", "reviewer");
  private static final List<String> AFTERWARDS =
      List.of("do the task", "plan it, and change nothing");

  @Override
  public String usage() {
    return "/swarm [ROLE,ROLE] TASK";
  }

  @Override
  public String help() {
    return "Have several agents study a task side by side, then do it";
  }

  @Override
  public void run(Session session, String argument)
      throws IOException, ModelException, InterruptedException {
    session.requireIdle();
    List<Extension> roles = Shelves.all(session, Extension.Kind.ROLE);
    String[] words = argument.split("\\s+", 2);
    boolean namesRoles =
        words[0].matches("[\\w:.-]+(,[\\w:.-]+)+,?")
            || (words[0].endsWith(",")
                && Library.find(roles, words[0].replace(",", "")).isPresent());
    String task = namesRoles ? (words.length == 2 ? words[1] : "") : argument;
    if (task.isEmpty()) {
      throw new UsageException("Usage: " + usage());
    }
    boolean asks = !namesRoles && session.kind() == Feed.Kind.SESSION;
    String inferred = namesRoles ? words[0] : infer(roles, task);
    List<String> names =
        checked(
            asks
                ? ask(
                    session,
                    "Which roles? Others can be typed, with commas between; /role lists them.",
                    List.of(inferred))
                : inferred,
            roles);
    String concern =
        asks
            ? ask(
                session,
                "What should they look at most? Anything can be typed.",
                List.of("all of it"))
            : "all of it";
    boolean onlyPlans =
        asks
            && ask(session, "What should the main agent do with their findings?", AFTERWARDS)
                .startsWith("plan");
    String brief = task + (concern.equals("all of it") ? "" : "\nLook most at: " + concern);
    session.start(
        new Job.Swarm(
            task,
            Optional.of("plan").filter(_ -> onlyPlans),
            names.stream().map(name -> new TeamTask(name, brief, List.of())).toList()));
  }

  private static String ask(Session session, String question, List<String> options)
      throws InterruptedException {
    return session
        .ask(new Prompt(question, options, false))
        .orElseThrow(CancellationException::new);
  }

  /** Those that the task speaks of, and then the usual ones. */
  private static String infer(List<Extension> roles, String task) {
    Set<String> wanted = Keywords.of(task);
    return Stream.concat(
            SkillOffer.search(Library.visible(roles), task).stream()
                .filter(role -> SkillOffer.suits(role, wanted))
                .map(Extension::name),
            USUAL.stream())
        .distinct()
        .limit(INFERRED)
        .collect(joining(","));
  }

  private static List<String> checked(String typed, List<Extension> roles) {
    List<String> names =
        Arrays.stream(typed.split("[,\\s]+", -1))
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    for (String name : names) {
      if (Library.find(roles, name).isEmpty()) {
        throw new UsageException("No role is called " + name + "; /role lists them");
      }
    }
    if (names.isEmpty() || names.size() > MOST) {
      throw new UsageException("A swarm has from 1 to " + MOST + " roles");
    }
    return names;
  }
}
