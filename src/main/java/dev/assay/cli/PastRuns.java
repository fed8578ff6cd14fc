package dev.assay.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.bundle.Bundle;
import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.ledger.Jsons;
import dev.assay.session.PastRun;
import dev.assay.ui.JsonLines;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import dev.assay.verify.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The commands that read a bundle. Each verifies it first, with the built-in verifier. */
final class PastRuns {
  private final Host host;
  private final Args args;
  private final Folders folders;
  private final Path folder;

  PastRuns(Host host, Args args) {
    this.host = host;
    this.args = args;
    this.folders = Folders.from(host.environment());
    Path given = host.path(args.operand());
    Path byName = folders.state().resolve("runs").resolve(args.operand());
    this.folder =
        Files.exists(given) || !args.operand().matches("\\w[\\w-]*") || !Files.exists(byName)
            ? given
            : byName;
    if (!Files.isDirectory(folder)) {
      throw new UsageException(
          folder
              + (Files.exists(folder)
                  ? " is a file, and a bundle is a folder"
                  : " does not exist; name a bundle's folder or a run"));
    }
  }

  Exit verify() {
    Verification result = Verifier.verify(folder);
    Optional<String> warning =
        result instanceof Verification.Intact intact
            ? Bundle.foreignVerifier(intact)
            : Optional.empty();
    if (args.settings().getOrDefault(Setting.OUTPUT_FORMAT, "").equals("json")) {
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
      case Verification.Intact intact ->
          line.put("intact", true)
              .put("signer", intact.signer())
              .put("own_verifier", Bundle.foreignVerifier(intact).isEmpty())
              .put("verdict", Words.of(intact.decision().verdict()))
              .putPOJO("reasons", intact.decision().reasons());
    };
  }

  /** Shows the run, on the screen if that is wanted and can be had. */
  Exit show(boolean onScreen) throws InterruptedException {
    Verification result = Verifier.verify(folder);
    if (!(result instanceof Verification.Intact intact && isAccepted(result))) {
      Verifier.report(result, args.find(Flag.SIGNER), host.err());
      return Exit.REFUSED;
    }
    // The folder that the person happens to be in has nothing to do with the bundle.
    FrontEnds frontEnds =
        new FrontEnds(host, Settings.load(args.settings(), host.environment(), folder, folders));
    (onScreen ? frontEnds.best() : frontEnds.lines()).show(new PastRun(folder, intact));
    return Exit.OK;
  }

  private boolean isAccepted(Verification result) {
    return result instanceof Verification.Intact intact
        && args.find(Flag.SIGNER).orElse(intact.signer()).equals(intact.signer());
  }
}
