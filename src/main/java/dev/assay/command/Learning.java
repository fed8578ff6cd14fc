package dev.assay.command;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.config.UsageException;
import dev.assay.context.SkillDrafts;
import dev.assay.context.memory.Kept;
import dev.assay.context.memory.Memory;
import dev.assay.ledger.Records;
import dev.assay.model.ModelException;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Feed;
import dev.assay.session.Job;
import dev.assay.session.PastWork;
import dev.assay.session.Prompt;
import dev.assay.session.Session;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The round from verified runs to lessons, from lessons to skills, and away with what is stale. */
final class Learning {
  private static final int MOST_RUNS_AT_ONCE = 5;
  private static final int DAYS_TO_STALE = 90;

  private Learning() {}

  static void learn(Session session) throws IOException, ModelException {
    session.requireIdle();
    List<Records> runs =
        new PastWork(session.store(), session.preferences().workspace())
            .verified(session.workshop().memory().studied())
            .limit(MOST_RUNS_AT_ONCE)
            .toList();
    if (runs.isEmpty()) {
      session.tell(
          Page.note("learn", "this workspace has no verified run that has not been studied"));
    } else {
      session.start(new Job.Learn("/learn", runs.reversed()));
    }
  }

  static void evolve(Session session, String argument) throws IOException, InterruptedException {
    SkillDrafts drafts = new SkillDrafts(session.workshop().reach());
    String[] words = argument.split("\\s+", 2);
    if (words.length == 2 && words[0].matches("approve|decline")) {
      answer(session, drafts, words[1], words[0].equals("approve"));
      return;
    } else if (!argument.isEmpty()) {
      throw new UsageException("Usage: /evolve [approve NAME|decline NAME]");
    }
    draft(session.workshop().memory().lessons(), drafts);
    if (drafts.names().isEmpty()) {
      session.tell(
          Page.note(
              "evolve",
              "nothing new: a lesson becomes a skill once two verified runs have taught it. /learn"
                  + " studies them"));
    }
    for (String name : drafts.names()) {
      session.tell(Page.note("draft", drafts.text(name).strip()));
      Optional<String> given =
          session
              .ask(
                  new Prompt(
                      (drafts.replaces(name) ? "Replace" : "Use")
                          + " the skill "
                          + name
                          + " in this project?",
                      List.of("later", "yes", "no"),
                      false))
              .filter(answer -> answer.matches("(?i)y(es)?|no?"));
      if (given.isPresent()) {
        answer(session, drafts, name, given.get().matches("(?i)y.*"));
      } else {
        session.tell(
            Page.note(
                "evolve",
                "it awaits you: /evolve approve " + name + ", or /evolve decline " + name));
      }
    }
  }

  /** One skill for each topic, from the lessons that more than one run has taught. */
  private static void draft(List<Kept> lessons, SkillDrafts drafts) throws IOException {
    Map<String, List<Kept>> topics =
        lessons.stream()
            .filter(kept -> kept.runs().size() > 1)
            .collect(
                groupingBy(kept -> kept.memo().parts().get(1), TreeMap::new, Collectors.toList()));
    for (Map.Entry<String, List<Kept>> topic : topics.entrySet()) {
      drafts.propose(
          "learned-" + topic.getKey(),
          "What verified runs in this project have taught about "
              + topic.getKey()
              + ". Use it when a task touches that.",
          topic.getValue().stream()
              .map(kept -> "- " + kept.memo().parts().getLast())
              .collect(joining("\n")));
    }
  }

  private static void answer(Session session, SkillDrafts drafts, String name, boolean approves)
      throws IOException {
    Path file = drafts.answer(name, approves);
    session.tell(
        Page.note(
            "evolve",
            name + (approves ? " is a skill from the next task on, in " + file : " is declined")));
  }

  static void prune(Session session, String days) throws IOException, InterruptedException {
    if (!days.matches("\\d{0,5}")) {
      throw new UsageException("Usage: /prune [DAYS]");
    }
    Memory memory = session.workshop().memory();
    Instant oldest =
        Instant.now()
            .minus(Duration.ofDays(days.isEmpty() ? DAYS_TO_STALE : Integer.parseInt(days)));
    List<Row> stale =
        memory.all().stream()
            .flatMap(kept ->
                kept.staleness(session.preferences().workspace(), oldest).stream()
                    .map(why -> new Row(kept.id(), kept.said() + "; " + why)))
            .toList();
    if (stale.isEmpty()) {
      session.tell(Page.note("prune", "nothing is stale"));
      return;
    }
    session.tell(new Page("stale", stale));
    boolean agreed =
        session.kind() != Feed.Kind.SESSION
            || session.confirms("Forget " + Words.count(stale.size(), "stale memo") + "?");
    for (Row row : agreed ? stale : List.<Row>of()) {
      memory.forget(row.label());
    }
    session.tell(
        Page.note(
            "prune",
            agreed ? "forgot " + Words.count(stale.size(), "memo") : "nothing was forgotten"));
  }
}
