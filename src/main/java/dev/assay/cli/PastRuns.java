package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.bench.Trace;
import dev.assay.bundle.Archive;
import dev.assay.bundle.Bundle;
import dev.assay.config.Folders;
import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.exec.Trash;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Records;
import dev.assay.session.CheckedRun;
import dev.assay.session.PastRun;
import dev.assay.session.RunStore;
import dev.assay.session.StoredRun;
import dev.assay.signal.Assessment;
import dev.assay.ui.JsonLines;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Chain;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Scanner;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The commands that read a bundle. Each verifies it first, with the built-in verifier. */
final class PastRuns {
  private static final Duration BLINK = Duration.ofMillis(150);

  private final Host host;
  private final Args args;
  private final Folders folders;
  private final RunStore store;

  PastRuns(Host host, Args args) {
    this.host = host;
    this.args = args;
    this.folders = Folders.from(host.environment());
    this.store = new RunStore(folders);
  }

  Exit run() throws IOException, InterruptedException {
    Path runs = folders.state().resolve("runs");
    Path given = args.operand().isEmpty() ? runs : host.path(args.operand());
    Path place =
        !Files.exists(given)
                && args.operand().matches("\\w[\\w-]*")
                && Files.exists(runs.resolve(args.operand()))
            ? runs.resolve(args.operand())
            : given;
    if (args.operand().isEmpty()
        || (args.command() == Command.REVIEW
            && !Files.exists(place.resolve(BundleFiles.SUMS))
            && !store.in(place).isEmpty())) {
      return choose(store.in(place));
    } else if (Archive.isOne(place)) {
      Path temporary = Trash.temporary(host.environment());
      try {
        return open(Archive.unpack(place, temporary));
      } finally {
        Trash.delete(temporary);
      }
    } else if (!Files.isDirectory(place)) {
      throw new UsageException(
          place
              + (Files.exists(place)
                  ? " is no bundle: that is a folder, or a zip or tar file of one"
                  : " does not exist; name a bundle or a run"));
    }
    if (Stream.of(BundleFiles.SUMS, BundleFiles.SIGNATURE, BundleFiles.MANIFEST, Chain.FILE)
        .noneMatch(name -> Files.exists(place.resolve(name)))) {
      throw new UsageException(
          place
              + " is no bundle"
              + store.in(place).stream()
                  .findFirst()
                  .map(run -> "; name one in it, such as " + run.folder())
                  .orElse(""));
    }
    return open(place);
  }

  private Exit choose(List<StoredRun> runs) throws IOException, InterruptedException {
    if (isJson()) {
      RunList.printJson(runs, host);
      return Exit.OK;
    }
    List<StoredRun> shown = RunList.print(runs, host);
    if (args.command() != Command.REVIEW || shown.isEmpty() || host.terminal().get().isEmpty()) {
      return Exit.OK;
    }
    host.out().print("Type a number to open that run, or only Enter to leave: ");
    host.out().flush();
    Scanner typed = new Scanner(host.in(), UTF_8);
    String line = typed.hasNextLine() ? typed.nextLine().strip() : "";
    int number = line.matches("\\d{1,3}") ? Integer.parseInt(line) : 0;
    if (!line.isEmpty() && (number < 1 || number > shown.size())) {
      throw new UsageException("The numbers go from 1 to " + shown.size());
    }
    return line.isEmpty() ? Exit.OK : open(shown.get(number - 1).folder());
  }

  private Exit open(Path folder) throws IOException, InterruptedException {
    return args.command() == Command.VERIFY ? verify(folder) : show(folder);
  }

  private boolean isJson() {
    return args.settings().getOrDefault(Setting.OUTPUT_FORMAT, "").equals("json");
  }

  private Exit verify(Path folder) {
    Verification result =
        unsigned(folder)
            .<Verification>map(run ->
                new Verification.Damaged(
                    "it is not signed, as its run is "
                        + run.summary().state()
                        + "; see assay resume "
                        + run.name()))
            .orElseGet(() -> Verifier.verify(folder));
    Optional<String> warning =
        result instanceof Verification.Intact intact
            ? Bundle.foreignVerifier(intact)
            : Optional.empty();
    if (isJson()) {
      new JsonLines(host.out()).print(asJson(result));
    } else {
      Verifier.report(result, args.find(Flag.SIGNER), host.out());
      warning.ifPresent(text -> host.out().println("warning: " + text));
    }
    return isAccepted(result) ? Exit.OK : Exit.REFUSED;
  }

  private ObjectNode asJson(Verification result) {
    ObjectNode line =
        Jsons.object().put("type", "verification").put("accepted", isAccepted(result));
    return switch (result) {
      case Verification.Damaged damaged ->
          line.put("intact", false).put("problem", damaged.problem());
      case Verification.Newer newer -> line.put("intact", false).put("problem", newer.problem());
      case Verification.Intact intact ->
          line.put("intact", true)
              .put("signer", intact.signer())
              .put("own_verifier", Bundle.foreignVerifier(intact).isEmpty())
              .put("verdict", Words.of(intact.decision().verdict()))
              .putPOJO("reasons", intact.decision().reasons());
    };
  }

  /** Shows the run, on the screen if that is wanted and can be had. */
  private Exit show(Path folder) throws IOException, InterruptedException {
    Optional<StoredRun> own = unsigned(folder);
    if (own.isPresent() && !args.has(Flag.SIGNER)) {
      return show(folder, PastRun.asItStands(own.get()));
    }
    CheckedRun checked = new CheckedRun(folder, this::isAccepted);
    // A large bundle is checked behind the screen.
    if (args.command() == Command.REVIEW
        && !checked.endsWithin(BLINK)
        && frontEnds(folder).hasScreen()) {
      frontEnds(folder).best().show(checked);
    } else if (checked.run().isPresent()) {
      return show(folder, checked.run().get());
    }
    if (checked.run().isEmpty()) {
      Verifier.report(checked.result(), args.find(Flag.SIGNER), host.err());
    }
    return checked.run().isPresent() ? Exit.OK : Exit.REFUSED;
  }

  /** The folder that the person happens to be in has nothing to do with the bundle. */
  private FrontEnds frontEnds(Path folder) {
    return new FrontEnds(host, new Preferences(args.settings(), host.environment(), folder));
  }

  private Exit show(Path folder, PastRun run) throws IOException, InterruptedException {
    if (args.command() == Command.SIGNALS) {
      return showSignals(run.records());
    }
    FrontEnds frontEnds = frontEnds(folder);
    (args.command() == Command.REVIEW ? frontEnds.best() : frontEnds.lines()).show(run);
    return Exit.OK;
  }

  private Exit showSignals(Records run) throws IOException {
    Assessment assessment = new Assessment(run);
    if (isJson()) {
      new JsonLines(host.out())
          .print(
              Jsons.object()
                  .put("type", "signals")
                  .put("run", run.start().run())
                  .put("score", assessment.score())
                  .putPOJO("signals", assessment.lines()));
    } else {
      new Printout(host, args).print(assessment.page(true).rows());
    }
    if (args.has(Flag.BENCHMARK_TRACE_DIR)) {
      Tracing.write(
          new Trace(host.path(args.find(Flag.BENCHMARK_TRACE_DIR).orElseThrow()), host.directory()),
          run);
    }
    return Exit.OK;
  }

  /**
   * Only a run of the person's own is taken for unfinished. Anyone could strip a bundle's
   * signature.
   */
  private Optional<StoredRun> unsigned(Path folder) {
    return store
        .find(String.valueOf(folder.getFileName()))
        .filter(run -> !run.isSigned() && run.folder().equals(folder));
  }

  private boolean isAccepted(Verification result) {
    return result instanceof Verification.Intact intact
        && args.find(Flag.SIGNER).orElse(intact.signer()).equals(intact.signer());
  }
}
