package dev.assay.cli;

import dev.assay.bench.Trace;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Records;
import dev.assay.workspace.Uncommitted;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Writes each run of the model's to {@code --benchmark-trace-dir}. */
record Tracing(Project project, Trace trace, Optional<Uncommitted> uncommitted) {
  private static final String NO_REPOSITORY =
      "# The workspace is in no git commit, so the patch is from the run's base.\n";

  /** Call it before the first run. */
  static Optional<Tracing> ifAsked(Host host, Args args, Project project) throws IOException {
    Optional<Path> folder = args.find(Flag.BENCHMARK_TRACE_DIR).map(host::path);
    return folder.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Tracing(
                project,
                new Trace(folder.get(), project.root()),
                Uncommitted.in(project.programs(), project.root())));
  }

  /** For a bundle, whose workspace is not at hand. */
  static void write(Trace trace, Records run) throws IOException {
    trace.write(
        run,
        patchOf(run),
        "# This trace was made from a bundle, so the patch is from the run's base.\n");
  }

  private static String patchOf(Records run) {
    return run.last(ChangeCaptured.class).map(ChangeCaptured::patch).orElse("");
  }

  void write(Ledger ledger) throws IOException {
    Records run = ledger.records();
    Optional<ChangeCaptured> change = run.last(ChangeCaptured.class);
    if (uncommitted.isEmpty() || change.isEmpty()) {
      trace.write(
          run,
          patchOf(run),
          uncommitted.isEmpty()
              ? NO_REPOSITORY
              : ledger.scrubber().scrub(uncommitted.get().status()));
      return;
    }

    String patch =
        uncommitted.get().startsAt(run.last(BaseSealed.class).orElseThrow().tree())
            ? patchOf(run)
            : uncommitted.get().patchTo(change.get().tree(), project.policy(), project.folders());
    trace.write(
        run, ledger.scrubber().scrub(patch), ledger.scrubber().scrub(uncommitted.get().status()));
  }
}
