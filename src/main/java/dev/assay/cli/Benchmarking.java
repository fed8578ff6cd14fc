package dev.assay.cli;

import static java.util.stream.Collectors.joining;

import dev.assay.bench.BenchmarkContext;
import dev.assay.bench.Experience;
import dev.assay.bench.Preflight;
import dev.assay.config.Containment;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.context.Demands;
import dev.assay.context.Profile;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Topic;
import dev.assay.session.RunStore;
import dev.assay.tool.Effect;
import dev.assay.tool.Tool;
import dev.assay.verify.Words;
import dev.assay.workspace.Inventory;
import java.io.IOException;
import java.util.TreeSet;

/**
 * What benchmark mode adds to a run: the profile's method, the preflight and experience. Owned by
 * the agent thread.
 */
record Benchmarking(Commission commission, Workbench bench, Outfit outfit) {
  private Records records() {
    return bench.parts().ledger().records();
  }

  /** Research tools could find a task's answer, so only a task about the web gets them. */
  static boolean researches(Records run) {
    return run.start().mode().equals(Profile.MODE)
        && (Profile.of(run).is(Profile.Trait.RESEARCH) || Demands.needResearch(run.start().task()));
  }

  void tell() throws IOException {
    Ledger ledger = bench.parts().ledger();
    Settings settings = commission.settings();
    Preflight preflight = preflight();
    boolean researches = researches(records()) && settings.containment() != Containment.STRICT;
    ledger.append(
        Provenance.HARNESS, preflight.facts(settings.count(Setting.MIN_TOOL_CALLS), researches));
    Profile profile = Profile.of(records());
    ledger.append(
        Provenance.FILE,
        new ContextGiven(
            Topic.PREFLIGHT,
            "the method for " + profile.name() + ", and the workspace",
            profile.method()
                + (researches
                    ? " Search with research_sources, giving recent_days, and digest a repository"
                        + " before you copy its ways."
                    : "")
                + "\nIn the end the record should show: "
                + profile.evidence().stream().map(Profile.Evidence::said).collect(joining("; "))
                + ".\n"
                + preflight.text()));
    Experience experience = experience();
    if (!experience.runs().isEmpty()) {
      ledger.append(
          Provenance.FILE,
          new ContextGiven(Topic.EXPERIENCE, Words.some(experience.runs()), experience.text()));
    }
  }

  Tool tool() {
    return new BenchmarkContext(() ->
        String.join("\n", preflight().text(), outfit.recalled(), experience().text()).strip());
  }

  private Preflight preflight() throws IOException {
    bench.before(Effect.SHELL);
    Inventory inventory = bench.gates().awaitBase();
    return new Preflight(
        records(),
        new TreeSet<>(inventory.list().files()),
        bench.policy(),
        bench.toolShell(),
        bench.parts().cancellation());
  }

  private Experience experience() {
    return commission.settings().isOn(Setting.EXPERIENCE)
        ? Experience.before(records(), new RunStore(commission.project().folders()))
        : Experience.NONE;
  }
}
