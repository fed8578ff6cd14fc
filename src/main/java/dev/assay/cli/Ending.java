package dev.assay.cli;

import dev.assay.bundle.Bundle;
import dev.assay.bundle.Export;
import dev.assay.bundle.SigningKey;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.model.Lineup;
import dev.assay.projection.RunView;
import dev.assay.routing.RewardLog;
import dev.assay.routing.Showing;
import dev.assay.routing.TaskKind;
import dev.assay.ui.Desktop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** What is done with a run once its ledger has ended. */
record Ending(Project project, Args args, Optional<Path> copy, Optional<Tracing> tracing) {
  /** Refuses a destination that will not do, before a run has been spent on it. */
  static Ending of(Host host, Args args, Project project) throws IOException {
    Optional<Path> copy = args.find(Flag.BUNDLE).map(host::path);
    copy.ifPresent(Bundle::requireRoom);
    return new Ending(project, args, copy, Tracing.ifAsked(host, args, project));
  }

  Bundle export(Commission commission, Ledger ledger, RunView view) throws IOException {
    commission.run().setAsideStrays(ledger.records());
    Bundle bundle =
        new Export(ledger, view, SigningKey.load(project.programs(), project.folders())).write();
    if (commission.post().isPresent()) {
      return bundle;
    }
    learn(ledger.records(), commission.lineup());
    if (copy.isPresent()) {
      try {
        bundle =
            bundle.copyTo(
                args.isSession() || args.has(Flag.CONTINUE) || args.command() == Command.ACP
                    ? copy.get().resolve(ledger.name())
                    : copy.get());
      } catch (IOException | UsageException e) {
        throw new IOException(
            "it is in " + bundle.folder() + ", but cannot be copied: " + e.getMessage(), e);
      }
    }
    if (tracing.isPresent() && ledger.records().start().kind().isTheModels()) {
      try {
        tracing.get().write(ledger);
      } catch (IOException e) {
        throw new IOException(
            "it is in " + bundle.folder() + ", but its trace cannot be written: " + e.getMessage(),
            e);
      }
    }
    if (project.settings().isOn(Setting.OPEN_EVIDENCE)
        && ledger.records().start().kind() != RunKind.COMMAND) {
      new Desktop(project.programs()).open(bundle.page());
    }
    return bundle;
  }

  /** Tells the router how a task went, if that was the model's doing and the model's alone. */
  private void learn(Records run, Optional<Lineup> lineup) throws IOException {
    RewardLog rewards = new RewardLog(project.folders());
    if (rewards.exists()
        && args.command() != Command.CALIBRATE
        && lineup.isPresent()
        && Showing.isTelling(run)) {
      Optional<String> endpoint =
          Optional.ofNullable(lineup.get().route().get(Setting.LOCAL_ENDPOINT))
              .or(() -> project.settings().find(Setting.LOCAL_ENDPOINT));
      rewards.add(Showing.of(run, endpoint, TaskKind.of(run.start().task()), null));
    }
  }
}
