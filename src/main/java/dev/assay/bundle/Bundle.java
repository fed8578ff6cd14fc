package dev.assay.bundle;

import dev.assay.config.Resources;
import dev.assay.config.UsageException;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Sha256;
import dev.assay.verify.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A signed bundle on disk.
 *
 * @param trust what the person should know about its key or its verifier
 */
public record Bundle(Path folder, String signer, List<String> trust) {
  public Path page() {
    return folder.resolve(BundleFiles.REVIEW);
  }

  /** Describes a bundle that has just been verified. */
  public static Bundle of(Path folder, Verification.Intact intact) {
    return new Bundle(folder, intact.signer(), foreignVerifier(intact).stream().toList());
  }

  /** A warning if the bundle's {@code verify.jar} is not the one that this program ships. */
  public static Optional<String> foreignVerifier(Verification.Intact intact) {
    return intact.verifierDigest().equals(Sha256.of(verifier()))
        ? Optional.empty()
        : Optional.of(
            "its verify.jar is not the one in this version of Assay; it was not run, so read it"
                + " before you run it");
  }

  static byte[] verifier() {
    return Resources.bytes(Bundle.class, BundleFiles.VERIFIER);
  }

  /** Refuses a destination that holds anything, before a run has been spent on it. */
  public static void requireRoom(Path destination) {
    try (Stream<Path> held = Files.list(Files.createDirectories(destination))) {
      if (held.findAny().isPresent() || !Files.isWritable(destination)) {
        throw new UsageException(
            "--bundle " + destination + " is not an empty folder that you can write");
      }
    } catch (IOException e) {
      throw new UsageException("--bundle " + destination + " cannot be made a folder: " + e, e);
    }
  }

  /** Copies the bundle into a folder that {@link #requireRoom} accepted. */
  public Bundle copyTo(Path destination) throws IOException {
    requireRoom(destination);
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.skip(1).toList()) {
        Files.copy(path, destination.resolve(folder.relativize(path)));
      }
    }
    return new Bundle(destination, signer, trust);
  }
}
