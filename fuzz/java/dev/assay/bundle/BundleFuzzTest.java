package dev.assay.bundle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Jsons;
import dev.assay.testing.Harness;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Chain;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import dev.assay.verify.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;

/**
 * The input is three lines: a file of a signed bundle, a text in it, and what takes that text's
 * place.
 */
class BundleFuzzTest extends Harness {
  private final Map<String, String> files = new TreeMap<>();
  private SmallBundle signer;

  @BeforeEach
  void sign() throws IOException, NoSuchAlgorithmException {
    signer = new SmallBundle();
    signer.write(folder, "Fix it");
    assertThat(Verifier.verify(folder)).isInstanceOf(Verification.Intact.class);
    for (File file : folder.toFile().listFiles(File::isFile)) {
      files.put(file.getName(), Files.readString(file.toPath(), ISO_8859_1));
    }
  }

  @Override
  protected void check(byte[] input) throws IOException {
    String[] edit = new String(input, ISO_8859_1).split("\n", 3);
    String original = files.getOrDefault(edit[0], "");
    if (edit.length < 3
        || original.isEmpty()
        || !original.contains(edit[1])
        || edit[1].equals(edit[2])) {
      return;
    }
    int at = original.lastIndexOf(edit[1]);
    Files.writeString(
        folder.resolve(edit[0]),
        original.substring(0, at) + edit[2] + original.substring(at + edit[1].length()),
        ISO_8859_1);
    assertThat(Verifier.verify(folder))
        .as("changed after signing")
        .isInstanceOf(Verification.Damaged.class);

    signer.signAgain(folder);
    if (Verifier.verify(folder) instanceof Verification.Intact intact) {
      assertThat(edit[0])
          .as("what the attestation holds, signed again")
          .isNotIn(Chain.FILE, BundleFiles.PATCH);
      assertThat(
              Jsons.MAPPER
                  .readTree(Files.readString(folder.resolve(BundleFiles.MANIFEST), ISO_8859_1))
                  .path("verdict")
                  .asString())
          .isEqualTo(Words.of(intact.decision().verdict()));
    }
    for (String name : List.of(edit[0], BundleFiles.SUMS, BundleFiles.SIGNATURE)) {
      Files.writeString(folder.resolve(name), files.get(name), ISO_8859_1);
    }
  }
}
