package dev.assay.bundle;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Scrubber;
import dev.assay.projection.RunView;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Dsse;
import dev.assay.verify.SshSignature;
import dev.assay.verify.Verdict;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class BundleTest extends DeskTest {
  private Ran verified() throws IOException {
    desk.addBuggyProject();
    return desk.task(Desk.fix(), done());
  }

  private JsonNode key(Ran ran) throws IOException {
    return Jsons.MAPPER.readTree(ran.bundle().resolve("manifest.json").toFile()).path("key");
  }

  /** Signs the files as they are now with the run's own key, as a dishonest signer could. */
  private void signAgain(Path bundle) throws IOException {
    SigningKey key =
        SigningKey.load(new Programs(desk.environment()), Folders.from(desk.environment()));
    byte[] sums = BundleFiles.format(BundleFiles.digests(bundle, _ -> {})).getBytes(UTF_8);
    Files.write(bundle.resolve(BundleFiles.SUMS), sums);
    Files.writeString(
        bundle.resolve(BundleFiles.SIGNATURE),
        SshSignature.armor(key.pair().getPublic(), key.sign(SshSignature.signedBytes(sums))));
  }

  @Test
  void aSignedBundleOfALaterFormatIsNamedAndNotCalledDamaged() throws IOException {
    Path bundle = verified().bundle();
    Files.writeString(bundle.resolve(BundleFiles.MANIFEST), "{\"v\": 2}");
    signAgain(bundle);
    Files.createDirectory(bundle.resolve("something new"));
    for (String command : List.of("verify", "review")) {
      Ran ran = desk.assay(command, bundle.toString());
      assertThat(ran.exit()).isEqualTo(1);
      assertThat(ran.out() + ran.err())
          .contains("the bundle is in format 2")
          .doesNotContain("damaged");
    }
  }

  @Test
  void standardToolsAcceptAnIntactBundle() throws IOException {
    Toolchain.require("ssh-keygen");
    Toolchain.require("sha256sum");
    Ran ran = verified();
    desk.put("signers", "assay " + key(ran).path("public").asString() + "\n");
    assertThat(
            desk.shell(
                "signers=$PWD/signers; cd "
                    + ran.bundle()
                    + " && sha256sum -c SHA256SUMS && ssh-keygen -Y verify -f \"$signers\" -I assay"
                    + " -n assay -s SHA256SUMS.sig < SHA256SUMS"))
        .contains(
            "ledger.jsonl: OK",
            "Good \"assay\" signature",
            key(ran).path("fingerprint").asString());
  }

  @Test
  void theBundlesOwnVerifierIsJava17AndAgrees() throws IOException {
    Ran ran = verified();
    Path jar = ran.bundle().resolve("verify.jar");
    assertThat(
            desk.shell(
                System.getProperty("java.home") + "/bin/java -jar " + jar + " " + ran.bundle()))
        .contains("verdict: verified")
        .isEqualTo(desk.assay("verify", ran.bundle().toString()).out().strip());
    try (FileSystem files = FileSystems.newFileSystem(jar)) {
      assertThat(Files.readAllBytes(files.getPath("dev/assay/verify/Verifier.class"))[7])
          .isEqualTo((byte) 61);
      assertThat(files.getPath("dev/assay/verify/VerdictRule.java")).exists();
    }
  }

  @Test
  void aSwappedVerifierIsReportedAndNeverRun() throws IOException {
    Path bundle = verified().bundle();
    desk.put(
        "Swap.java",
        "public class Swap { public static void main(String[] a) throws Exception { new"
            + " java.io.File(\""
            + desk.workspace()
            + "/ran\").createNewFile(); } }");
    String bin = System.getProperty("java.home") + "/bin/";
    desk.shell(
        bin
            + "javac Swap.java && "
            + bin
            + "jar --create --main-class Swap --file "
            + bundle
            + "/verify.jar Swap.class");
    assertThat(desk.assay("verify", bundle.toString()).out()).contains("verify.jar was changed");
    signAgain(bundle);
    assertThat(desk.assay("verify", bundle.toString()).out())
        .contains("warning: its verify.jar is not the one");
    assertThat(desk.assay("review", bundle.toString()).out())
        .contains("its verify.jar is not the one");
    assertThat(desk.workspace().resolve("ran")).doesNotExist();
  }

  @Test
  void aSignerCannotTurnARefusalGreen() throws IOException {
    desk.addBuggyProject();
    Ran ran = desk.task(edit("lib.sh", "$1 * $1", "$1 * 7"), done());
    Path forged = desk.home().resolve("forged");
    RunView view = new RunView();
    try (Ledger ledger =
        new Ledger(forged, new Scrubber(Map.of(), Set.of()), InstantSource.system())) {
      ledger.listen(view::accept);
      for (Entry entry : ran.entries()) {
        ledger.append(
            entry.by(),
            entry.event() instanceof VerdictReached verdict
                ? new VerdictReached(Verdict.VERIFIED, verdict.tree(), List.of())
                : entry.event());
      }
      new Export(
              ledger,
              view,
              SigningKey.load(new Programs(desk.environment()), Folders.from(desk.environment())))
          .write();
    }
    assertThat(desk.assay("verify", forged.toString()).out())
        .contains("does not follow from the records before it");
  }

  @Test
  void theWrongSignerIsRefused() throws IOException {
    Ran ran = verified();
    assertThat(
            desk.assay(
                    "verify",
                    ran.bundle().toString(),
                    "--signer",
                    key(ran).path("fingerprint").asString())
                .exit())
        .isZero();
    Ran other = desk.assay("verify", ran.bundle().toString(), "--signer", "SHA256:other");
    assertThat(other.exit()).isEqualTo(1);
    assertThat(other.out()).startsWith("wrong signer");
  }

  @Test
  void aSecretNearTheChangeStaysOutOfThePatchAndOneWithinItIsOwnedUpTo() throws IOException {
    desk.put("keys.txt", "AKIA" + "IOSFODNN7EXAMPLE\na\nb\nc\n");
    desk.commit();
    Ran near = desk.task(bash("perl -pi -e 's/^b/B/' keys.txt"), done());
    desk.shell("git apply -R " + near.bundle() + "/change.patch && git diff --exit-code");
    assertThat(desk.assay("/evidence").out()).doesNotContain("may not apply");

    Ran removed = desk.task(bash("echo a > keys.txt"), done());
    assertThat(removed.bundle().resolve(BundleFiles.PATCH)).content().doesNotContain("IOSFODNN");
    assertThat(desk.assay("/evidence").out()).contains("may not apply");
  }

  @ParameterizedTest
  @ValueSource(strings = {"_type", "predicateType"})
  void aSignedStatementOfAnotherTypeIsNoAttestation(String field) throws IOException {
    Path bundle = verified().bundle();
    Path file = bundle.resolve(BundleFiles.ATTESTATION);
    ObjectNode envelope = (ObjectNode) Jsons.MAPPER.readTree(file.toFile());
    ObjectNode statement =
        (ObjectNode) Jsons.MAPPER.readTree(envelope.path("payload").binaryValue());
    byte[] payload = Jsons.bytes(statement.put(field, "other"));
    SigningKey key =
        SigningKey.load(new Programs(desk.environment()), Folders.from(desk.environment()));
    envelope
        .put("payload", payload)
        .putArray("signatures")
        .addObject()
        .put("sig", key.sign(Dsse.signedBytes(Dsse.PAYLOAD_TYPE, payload)));
    Files.write(file, Jsons.bytes(envelope));
    signAgain(bundle);
    assertThat(desk.assay("verify", bundle.toString()).out())
        .contains("the attestation does not match");
  }

  @Test
  void thePatchMakesTheChangeInAnyEncoding() throws IOException {
    desk.put("latin.txt", "caf\u00e9\r\n".getBytes(ISO_8859_1));
    desk.put("gone \u00e9.txt", "old\n");
    desk.commit();
    Ran ran =
        desk.task(
            bash("printf 'th\\351\\r\\n' >> latin.txt; rm gone*; printf '\\0\\1' > new.bin"),
            done());
    String changed = desk.shell("git add -A && git write-tree");
    assertThat(
            desk.shell(
                "git reset -q --hard && git apply "
                    + ran.bundle()
                    + "/change.patch && git add -A && git write-tree"))
        .isEqualTo(changed)
        .isEqualTo(ran.events(VerdictReached.class).getLast().tree());
  }

  @Test
  void withNoKeychainTheKeyIsAnOwnerOnlyFileAndElseIsMadeForTheRun() throws IOException {
    JsonNode first = key(desk.task(done()));
    assertThat(first.path("source").asString()).isEqualTo("file");
    assertThat(key(desk.task(done()))).isEqualTo(first);
    Files.setPosixFilePermissions(
        desk.home().resolve("keys/signing-key"), PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(key(desk.task(done())).path("source").asString()).isEqualTo("run");
  }

  @Test
  void aFilePutAmongTheEvidenceDuringTheRunIsNotSigned() throws IOException {
    try (ModelServer server =
        new ModelServer(
            List.of(
                bash("for run in \"$ASSAY_HOME\"/runs/*; do echo x > \"$run/blobs/x\"; done"),
                done()))) {
      Ran ran =
          desk.assay(
              "--local-endpoint",
              server.url(),
              "--perm",
              "yolo",
              "--sandbox",
              "off",
              "--json",
              "Task");
      assertThat(ran.exit()).isEqualTo(4);
      assertThat(ran.message()).contains("something else changed");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tar czf ../b.tar.gz copy",
        "tar cf ../b.tar -C copy .",
        "python3 -m zipfile -c ../b.zip copy"
      })
  void anArchiveOfABundleIsCheckedLikeItsFolder(String packing) throws IOException {
    desk.assay("demo", "--bundle", "copy");
    String archive = packing.replaceAll(".*(\\.\\./\\S+).*", "$1");
    desk.shell(packing);
    assertThat(desk.assay("review", archive).out()).contains("verdict:   verified");
    desk.shell("echo >> copy/change.patch; " + packing);
    assertThat(desk.assay("review", archive))
        .matches(ran ->
            ran.exit() == 1
                && ran.out().isEmpty()
                && ran.err().contains("change.patch was changed"));
    assertThat(desk.assay("review").out()).contains("Make the failing", "1 run.");
  }
}
