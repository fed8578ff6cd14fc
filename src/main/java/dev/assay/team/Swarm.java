package dev.assay.team;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Resources;
import dev.assay.context.Extension;
import dev.assay.context.Library;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.TeamTask;
import dev.assay.ledger.Topic;
import dev.assay.projection.Conversation;
import dev.assay.projection.Standing;
import dev.assay.session.Job;
import dev.assay.verify.Words;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * Has several roles look at a task side by side, none of which can write, and tells the main agent
 * what they found.
 */
public record Swarm(Crew crew, Ledger ledger, List<Extension> roles, int concurrency) {
  private static final int LONGEST_REPORT = 8000;

  public void consult(List<TeamTask> advisers) {
    List<Crew.Report> reports =
        Crew.together(
            advisers.stream()
                .<Callable<Crew.Report>>map(adviser -> () -> crew.run(assignment(adviser)))
                .toList(),
            concurrency);
    List<Crew.Report> answered = reports.stream().filter(Crew.Report::isCompleted).toList();
    String findings =
        answered.stream()
            .map(report ->
                "## "
                    + report.ended().name()
                    + "\n"
                    + Conversation.clip(report.ended().reply(), LONGEST_REPORT))
            .collect(joining("\n\n"));
    // The reports themselves stand in if no synthesis can be had.
    String synthesis =
        answered.size() < 2
            ? findings
            : Optional.of(
                    crew.run(
                        new Assignment(
                            "synthesis",
                            new Job.Errand(
                                advisers.getFirst().text(),
                                Optional.of("research"),
                                Resources.text(Swarm.class, "synthesis.txt") + "\n" + findings))))
                .filter(Crew.Report::isCompleted)
                .map(report -> report.ended().reply())
                .orElse(findings);
    String failures =
        Standing.listed(
            "These gave no report",
            reports.stream()
                .filter(report -> !report.isCompleted())
                .map(report -> report.ended().name() + ": " + report.ended().message())
                .toList());
    ledger.append(
        Provenance.MODEL,
        new ContextGiven(
            Topic.WORKERS,
            answered.size() + " of " + Words.count(reports.size(), "report"),
            ("Other agents have looked at this task. What they say is unverified.\n"
                    + synthesis
                    + "\n"
                    + failures)
                .strip()));
  }

  private Assignment assignment(TeamTask adviser) {
    Optional<Extension> role = Library.find(roles, adviser.name());
    return new Assignment(
        adviser.name(),
        new Job.Errand(
            adviser.text(),
            role.flatMap(each -> each.modeWithin("research")).or(() -> Optional.of("research")),
            role.map(Extension::asRole).orElse("")
                + "\n\n"
                + "Another agent will do the work. Give it your analysis alone, the most useful"
                + " first."));
  }
}
