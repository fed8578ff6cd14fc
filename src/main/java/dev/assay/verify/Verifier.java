package dev.assay.verify;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;

/** Checks a bundle from the outside in: signature, files, chain, claims, verdict, attestation. */
public final class Verifier {
  private Verifier() {}

  /** Usage: {@code java -jar verify.jar BUNDLE [--signer FINGERPRINT]}. */
  public static void main(String[] args) {
    boolean pinned = args.length == 3 && args[1].equals("--signer");
    if (!(args.length == 1 || pinned) || !Files.isDirectory(Path.of(args[0]))) {
      System.err.println("usage: java -jar verify.jar BUNDLE-FOLDER [--signer FINGERPRINT]");
      System.exit(2);
    }
    Verification result = verify(Path.of(args[0]));
    System.exit(report(result, pinned ? Optional.of(args[2]) : Optional.empty(), System.out));
  }

  /** Prints the result and returns the exit code: 0 for an intact bundle from the right signer. */
  public static int report(Verification result, Optional<String> wantedSigner, PrintStream out) {
    if (result instanceof Verification.Intact intact
        && !wantedSigner.orElse(intact.signer()).equals(intact.signer())) {
      out.println(
          Printable.line(
              "wrong signer: the bundle is signed by "
                  + intact.signer()
                  + ", not "
                  + wantedSigner.orElseThrow()));
      return 1;
    }
    result.lines().forEach(line -> out.println(Printable.line(line)));
    return result instanceof Verification.Intact ? 0 : 1;
  }

  public static Verification verify(Path bundle) {
    return verify(bundle, share -> {});
  }

  /** Tells {@code progress}, from any thread, what share of the files has been read. */
  public static Verification verify(Path bundle, DoubleConsumer progress) {
    try {
      return check(bundle.toRealPath(), progress);
    } catch (DamageException e) {
      return new Verification.Damaged(String.valueOf(e.getMessage()));
    } catch (IOException | UncheckedIOException e) {
      return new Verification.Damaged("it cannot be read: " + e);
    }
  }

  private static Verification check(Path folder, DoubleConsumer progress) throws IOException {
    byte[] sums = BundleFiles.read(folder, BundleFiles.SUMS);
    PublicKey key = SshSignature.verify(BundleFiles.read(folder, BundleFiles.SIGNATURE), sums);
    Map<String, String> files = BundleFiles.parse(sums);
    byte[] manifestBytes = BundleFiles.read(folder, BundleFiles.MANIFEST);
    require(
        Sha256.of(manifestBytes).equals(files.get(BundleFiles.MANIFEST)),
        BundleFiles.MANIFEST + " was changed");
    Fields manifest = Fields.parse(manifestBytes);
    // All that follows may differ in a later format, and would look like damage.
    if (manifest.number("v") > Chain.FORMAT.number()) {
      return new Verification.Newer(manifest.number("v"));
    }
    Chain.FORMAT.require(manifest.number("v"), "it", DamageException::new);
    requireSame(files, BundleFiles.digests(folder, progress));

    Chain chain = Chain.read(folder);
    int end = chain.size() + 1;
    require(chain.find("run.started", end).contains(1), "the ledger does not start a run");
    require(chain.find("run.ended", end).contains(chain.size()), "the ledger does not end its run");
    Map<String, String> expected = expectedFiles(chain, files);
    for (int seq : chain.find("worker.ended", end)) {
      checkWorker(chain, chain.get(seq).data())
          .ifPresent(prefix ->
              files.forEach((name, digest) -> {
                if (name.startsWith(prefix)) {
                  expected.put(name, digest);
                }
              }));
    }
    requireSame(expected, files);

    List<ClaimOutcome> claims =
        chain.find("claim.judged", end).stream().map(seq -> recheckClaim(chain, seq)).toList();
    List<Integer> verdicts = chain.find("verdict.reached", end);
    require(!verdicts.isEmpty(), "the ledger has no verdict");
    verdicts.forEach(seq -> recheckVerdict(chain, seq));
    VerdictRule.Decision decision = VerdictRule.decide(chain, end);
    require(
        says(chain.get(verdicts.get(verdicts.size() - 1)).data(), decision),
        "the last verdict is out of date");

    String signer = SshSignature.fingerprint(key);
    require(
        describes(manifest, chain, decision)
            && manifest.object("key").text("fingerprint").equals(signer),
        "the manifest does not match the ledger");
    Fields statement =
        Dsse.open(Fields.parse(BundleFiles.read(folder, BundleFiles.ATTESTATION)), key);
    List<String> subjects =
        statement.objects("subject").stream()
            .map(subject -> subject.object("digest"))
            .filter(digest -> digest.has("gitTree"))
            .map(digest -> digest.text("gitTree"))
            .toList();
    require(
        statement.text("_type").equals(Dsse.STATEMENT_TYPE)
            && statement.text("predicateType").equals(Dsse.PREDICATE_TYPE)
            && describes(statement.object("predicate"), chain, decision)
            && String.join("", subjects).equals(decision.tree()),
        "the attestation does not match the ledger");
    return new Verification.Intact(
        chain, signer, files.getOrDefault(BundleFiles.VERIFIER, ""), decision, claims);
  }

  /**
   * Checks a worker's own bundle, and that it and its parent name each other. Returns its folder,
   * if it left one.
   */
  private static Optional<String> checkWorker(Chain parent, Fields ended) throws IOException {
    if (!ended.has("head")) {
      return Optional.empty();
    }
    String run = ended.text("run");
    try {
      if (!(check(BundleFiles.worker(parent.folder(), run), share -> {})
          instanceof Verification.Intact worker)) {
        throw new DamageException("it is in another format than its parent");
      }
      String named = worker.chain().get(1).data().text("parent");
      require(
          worker.chain().head().equals(ended.text("head")) && says(ended, worker.decision()),
          "it is not the run that its parent recorded");
      require(
          parent.find("worker.started", parent.size()).stream()
              .anyMatch(seq -> Sha256.of(parent.line(seq)).equals(named)),
          "it was started by another run");
      return Optional.of(BundleFiles.WORKERS + "/" + run + "/");
    } catch (DamageException e) {
      throw new DamageException("worker " + run + ": " + e.getMessage(), e);
    }
  }

  /** The files that the ledger calls for, with the digests that it gives for blobs and patch. */
  private static Map<String, String> expectedFiles(Chain chain, Map<String, String> listed) {
    Map<String, String> expected = new TreeMap<>();
    BundleFiles.FIXED.forEach(name -> expected.put(name, listed.getOrDefault(name, "")));
    chain.blobs().forEach(digest -> expected.put(Chain.BLOBS + "/" + digest, digest));
    String patch =
        VerdictRule.last(chain, "change.captured", chain.size())
            .map(change -> change.data().text("patch"))
            .orElse("");
    expected.put(BundleFiles.PATCH, Sha256.of(patch));
    return expected;
  }

  private static void requireSame(Map<String, String> expected, Map<String, String> found) {
    expected.forEach((name, digest) -> {
      require(found.containsKey(name), name + " is missing");
      require(digest.equals(found.get(name)), name + " was changed");
    });
    found.keySet().forEach(name -> require(expected.containsKey(name), name + " was added"));
  }

  private static ClaimOutcome recheckClaim(Chain chain, int seq) {
    Fields claim = chain.get(seq).data();
    ClaimRule.Ruling ruling =
        ClaimRule.judge(
            chain, seq, claim.number("record"), claim.text("kind"), claim.text("predicate"));
    require(
        Words.of(ruling.outcome()).equals(claim.text("outcome")),
        "the claim in record " + seq + " was misjudged");
    return ruling.outcome();
  }

  private static void recheckVerdict(Chain chain, int seq) {
    require(
        says(chain.get(seq).data(), VerdictRule.decide(chain, seq)),
        "the verdict in record " + seq + " does not follow from the records before it");
  }

  private static boolean describes(Fields summary, Chain chain, VerdictRule.Decision decision) {
    return says(summary, decision)
        && summary.text("head").equals(chain.head())
        && summary.number("records") == chain.size();
  }

  private static boolean says(Fields stated, VerdictRule.Decision decision) {
    return stated.text("verdict").equals(Words.of(decision.verdict()))
        && stated.text("tree").equals(decision.tree());
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new DamageException(otherwise);
    }
  }
}
