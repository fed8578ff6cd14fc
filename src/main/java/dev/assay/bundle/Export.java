package dev.assay.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Records;
import dev.assay.projection.RunView;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Chain;
import dev.assay.verify.DamageException;
import dev.assay.verify.Dsse;
import dev.assay.verify.SshSignature;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import dev.assay.verify.Words;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import tools.jackson.databind.node.ObjectNode;

/** Writes the rest of a bundle around a ledger whose run has ended, and signs it. */
public final class Export {
  private final Path folder;
  private final Chain chain;
  private final Records records;
  private final RunView view;
  private final SigningKey key;
  private final RunStarted run;
  private final VerdictReached verdict;

  /** {@code view} is the fold of all of the ledger's records. */
  public Export(Ledger ledger, RunView view, SigningKey key) {
    this.folder = ledger.folder();
    this.chain = ledger.chain();
    this.records = ledger.records();
    this.view = view;
    this.key = key;
    this.run = view.latest(RunStarted.class).orElseThrow();
    this.verdict = view.latest(VerdictReached.class).orElseThrow();
  }

  public Bundle write() throws IOException {
    Map<String, byte[]> files =
        Map.of(
            BundleFiles.MANIFEST, manifest(),
            BundleFiles.PATCH,
                view.latest(ChangeCaptured.class)
                    .map(ChangeCaptured::patch)
                    .orElse("")
                    .getBytes(UTF_8),
            BundleFiles.ATTESTATION, attestation(),
            BundleFiles.VERIFIER, Bundle.verifier());
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      create(file.getKey(), file.getValue());
    }
    try (Writer page =
        new BufferedWriter(
            new OutputStreamWriter(
                Files.newOutputStream(
                    folder.resolve(BundleFiles.REVIEW), StandardOpenOption.CREATE_NEW),
                UTF_8))) {
      new ReviewPage(view, records, key).write(page);
    }
    SortedMap<String, String> digests = BundleFiles.digests(folder, _ -> {});
    requireAsWritten(digests);
    byte[] sums = BundleFiles.format(digests).getBytes(UTF_8);
    create(BundleFiles.SUMS, sums);
    create(
        BundleFiles.SIGNATURE,
        SshSignature.armor(key.pair().getPublic(), key.sign(SshSignature.signedBytes(sums)))
            .getBytes(UTF_8));
    return new Bundle(
        folder,
        key.fingerprint(),
        key.note().isEmpty()
            ? List.of()
            : List.of("the signing key is " + origin(key) + "; " + key.note()));
  }

  static String origin(SigningKey key) {
    return switch (key.source()) {
      case KEYCHAIN -> "from the keychain";
      case FILE -> "from an owner-only file";
      case RUN -> "made for this run alone";
    };
  }

  /** The key must not vouch for anything that another process put into the folder. */
  private void requireAsWritten(Map<String, String> digests) throws IOException {
    Chain onDisk = Chain.read(folder);
    Set<String> names = new HashSet<>(BundleFiles.FIXED);
    onDisk.blobs().stream()
        .map(blob -> Chain.BLOBS + "/" + blob)
        .filter(name -> name.endsWith("/" + digests.get(name)))
        .forEach(names::add);
    Set<String> own =
        digests.keySet().stream()
            .filter(name -> !name.startsWith(BundleFiles.WORKERS + "/"))
            .collect(toSet());
    for (WorkerEnded worker : records.every(WorkerEnded.class)) {
      if (worker.head() != null
          && !(Verifier.verify(BundleFiles.worker(folder, worker.run()))
                  instanceof Verification.Intact intact
              && intact.chain().head().equals(worker.head()))) {
        throw new DamageException("something else changed the bundle of worker " + worker.name());
      }
    }
    if (!onDisk.head().equals(chain.head())
        || !names.equals(own)
        || names.size() != BundleFiles.FIXED.size() + onDisk.blobs().size()) {
      throw new DamageException("something else changed " + folder + " during the run");
    }
  }

  private void create(String name, byte[] content) throws IOException {
    Files.write(folder.resolve(name), content, StandardOpenOption.CREATE_NEW);
  }

  private ObjectNode summary() {
    return Jsons.object()
        .put("v", Chain.FORMAT.number())
        .put("run", run.run())
        .put("assay", run.version())
        .put("model", run.model())
        .put("stop", Words.of(view.latest(RunEnded.class).orElseThrow().stop()))
        .put("verdict", Words.of(verdict.verdict()))
        .put("base", view.latest(BaseSealed.class).map(BaseSealed::tree).orElse(""))
        .put("tree", verdict.tree())
        .put("records", chain.size())
        .put("head", chain.head());
  }

  private byte[] manifest() {
    ObjectNode manifest = summary();
    manifest
        .putObject("key")
        .put("fingerprint", key.fingerprint())
        .put("public", SshSignature.publicLine(key.pair().getPublic()))
        .put("source", Words.of(key.source()));
    return (manifest.toPrettyString() + "\n").getBytes(UTF_8);
  }

  private byte[] attestation() {
    ObjectNode statement = Jsons.object().put("_type", Dsse.STATEMENT_TYPE);
    ObjectNode subject = statement.putArray("subject").addObject();
    // A statement needs a subject, even where the run ended before there was a tree.
    if (verdict.tree().isEmpty()) {
      subject.put("name", "last record").putObject("digest").put("sha256", chain.head());
    } else {
      subject.put("name", "workspace").putObject("digest").put("gitTree", verdict.tree());
    }
    byte[] payload =
        Jsons.bytes(
            statement.put("predicateType", Dsse.PREDICATE_TYPE).set("predicate", summary()));
    ObjectNode envelope =
        Jsons.object().put("payloadType", Dsse.PAYLOAD_TYPE).put("payload", payload);
    envelope
        .putArray("signatures")
        .addObject()
        .put("keyid", key.fingerprint())
        .put("sig", key.sign(Dsse.signedBytes(Dsse.PAYLOAD_TYPE, payload)));
    return Jsons.bytes(envelope);
  }
}
