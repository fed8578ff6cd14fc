package dev.assay.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ChangedFile;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Scrubber;
import dev.assay.ledger.Stop;
import dev.assay.projection.RunView;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.SshSignature;
import dev.assay.verify.VerdictRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A run that has the same text wherever outside text can go, signed with a key of its own. */
final class SmallBundle {
  private final SigningKey key;

  SmallBundle() throws NoSuchAlgorithmException {
    key =
        new SigningKey(
            KeyPairGenerator.getInstance("Ed25519").generateKeyPair(), SigningKey.Source.RUN, "");
  }

  void write(Path folder, String text) throws IOException {
    RunView view = new RunView();
    try (Ledger ledger =
        new Ledger(folder, new Scrubber(Map.of(), Set.of()), InstantSource.fixed(Instant.EPOCH))) {
      ledger.listen(view::accept);
      String patch =
          "--- a/f\n+++ b/" + text.replace("\n", "") + "\n@@ -1 +1 @@\n-old\n+" + text + "\n";
      Stream.of(
              new RunStarted(
                  "run",
                  "run",
                  null,
                  null,
                  RunKind.TASK,
                  text,
                  text,
                  "/work",
                  "dev",
                  "dev",
                  "ask",
                  "off",
                  null,
                  1,
                  "1"),
              new BaseSealed("before", "before", List.of(), List.of()),
              new ModelReplied(text, List.of(new Call("1", text, text, null))),
              new ToolCalled("1", "bash", text, text),
              new ToolFinished("1", "bash", text, true, 0, text, List.of(), null, 1),
              new ChangeCaptured(1, "after", List.of(new ChangedFile(text, 1, 1)), patch))
          .forEach(event -> ledger.append(Provenance.HARNESS, event));
      VerdictRule.Decision decision = VerdictRule.decide(ledger.chain(), ledger.chain().size() + 1);
      ledger.append(
          Provenance.HARNESS,
          new VerdictReached(decision.verdict(), decision.tree(), decision.reasons()));
      ledger.append(Provenance.HARNESS, new RunEnded(Stop.COMPLETED, text));
      new Export(ledger, view, key).write();
    }
  }

  /** Signs the files as they are now, as the holder of the key could. */
  void signAgain(Path folder) throws IOException {
    byte[] sums = BundleFiles.format(BundleFiles.digests(folder, _ -> {})).getBytes(UTF_8);
    Files.write(folder.resolve(BundleFiles.SUMS), sums);
    Files.writeString(
        folder.resolve(BundleFiles.SIGNATURE),
        SshSignature.armor(key.pair().getPublic(), key.sign(SshSignature.signedBytes(sums))));
  }
}
