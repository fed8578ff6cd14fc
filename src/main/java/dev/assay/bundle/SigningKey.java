package dev.assay.bundle;

import static java.util.Objects.requireNonNull;

import dev.assay.config.AtomicFile;
import dev.assay.config.Folders;
import dev.assay.config.UsageException;
import dev.assay.exec.Programs;
import dev.assay.verify.SshSignature;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;

/**
 * The Ed25519 key that signs a bundle.
 *
 * @param note why a better source did not serve; empty for the keychain
 */
public record SigningKey(KeyPair pair, Source source, String note) {
  private static final String ALGORITHM = "Ed25519";
  private static final String FORMAT = "assay-key-1";

  /** Where the key is kept, best first. */
  public enum Source {
    KEYCHAIN,
    FILE,
    RUN
  }

  /** Takes the key from the best source that serves, and makes it on first use. */
  public static SigningKey load(Programs programs, Folders folders) {
    String note;
    try {
      return new SigningKey(
          decode(new Keychain(programs, folders.state().toString()).keep(SigningKey::generate)),
          Source.KEYCHAIN,
          "");
    } catch (IOException e) {
      note = "the keychain did not serve: " + e.getMessage();
    }
    try {
      return new SigningKey(
          decode(keepInFile(folders.ensure("keys").resolve("signing-key"))), Source.FILE, note);
    } catch (IOException | UsageException e) {
      note += "; nor did the key file: " + e.getMessage();
    }
    return new SigningKey(newPair(), Source.RUN, note);
  }

  private static String keepInFile(Path file) throws IOException {
    if (!Files.exists(file)) {
      // A temporary file is its owner's alone, and a link never replaces another run's key.
      Path draft =
          Files.writeString(
              Files.createTempFile(requireNonNull(file.getParent()), "draft", ""), generate());
      try {
        Files.createLink(file, AtomicFile.flush(draft));
      } catch (FileAlreadyExistsException _) {
        // The other run's key serves both.
      } finally {
        Files.delete(draft);
      }
    }
    if (!PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).endsWith("------")) {
      throw new IOException("others can read " + file + "; run chmod 600 on it");
    }
    return Files.readString(file);
  }

  private static String generate() {
    KeyPair pair = newPair();
    Base64.Encoder base64 = Base64.getEncoder();
    return FORMAT
        + ":"
        + base64.encodeToString(pair.getPrivate().getEncoded())
        + ":"
        + base64.encodeToString(pair.getPublic().getEncoded());
  }

  private static KeyPair newPair() {
    try {
      return KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has Ed25519", e);
    }
  }

  private static KeyPair decode(String stored) throws IOException {
    String[] parts = stored.strip().split(":", -1);
    if (parts.length != 3 || !parts[0].equals(FORMAT)) {
      throw new IOException("what it holds is no " + FORMAT);
    }
    try {
      KeyFactory factory = KeyFactory.getInstance(ALGORITHM);
      return new KeyPair(
          factory.generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(parts[2]))),
          factory.generatePrivate(new PKCS8EncodedKeySpec(Base64.getDecoder().decode(parts[1]))));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException("the key in it is damaged", e);
    }
  }

  public String fingerprint() {
    return SshSignature.fingerprint(pair.getPublic());
  }

  byte[] sign(byte[] message) {
    try {
      Signature signer = Signature.getInstance(ALGORITHM);
      signer.initSign(pair.getPrivate());
      signer.update(message);
      return signer.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("An Ed25519 key could not sign", e);
    }
  }
}
