package dev.assay.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/**
 * A detached Ed25519 signature in OpenSSH's format, as {@code ssh-keygen -Y} reads it. Written
 * against {@code PROTOCOL.sshsig} in the OpenSSH sources.
 */
public final class SshSignature {
  private static final String BEGIN = "-----BEGIN SSH SIGNATURE-----\n";
  private static final String END = "\n-----END SSH SIGNATURE-----\n";
  private static final byte[] MAGIC = ascii("SSHSIG");
  private static final byte[] VERSION = {0, 0, 0, 1};
  private static final byte[] KEY_TYPE = ascii("ssh-ed25519");
  private static final byte[] CONTEXT = strings(ascii("assay"), new byte[0], ascii("sha256"));
  private static final byte[] X509_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");
  private static final int KEY_BYTES = 32;
  private static final int SIGNATURE_BYTES = 64;

  private SshSignature() {}

  /** The bytes that the key signs on behalf of {@code message}. */
  public static byte[] signedBytes(byte[] message) {
    return concat(MAGIC, CONTEXT, strings(Sha256.raw(message)));
  }

  /** The text of the signature file. */
  public static String armor(PublicKey key, byte[] signature) {
    byte[] blob =
        concat(MAGIC, VERSION, strings(wire(key)), CONTEXT, strings(strings(KEY_TYPE, signature)));
    return BEGIN + Base64.getMimeEncoder(76, new byte[] {'\n'}).encodeToString(blob) + END;
  }

  /** Returns the key that signed {@code message}. */
  static PublicKey verify(byte[] file, byte[] message) {
    try {
      String text = new String(file, ISO_8859_1);
      byte[] blob = Base64.getMimeDecoder().decode(text.replace(BEGIN, "").replace(END, ""));
      int keyAt = MAGIC.length + VERSION.length + 4 + strings(KEY_TYPE).length + 4;
      byte[] x509 = concat(X509_PREFIX, Arrays.copyOfRange(blob, keyAt, keyAt + KEY_BYTES));
      PublicKey key =
          KeyFactory.getInstance("Ed25519").generatePublic(new X509EncodedKeySpec(x509));
      byte[] signature = Arrays.copyOfRange(blob, blob.length - SIGNATURE_BYTES, blob.length);
      // Writing it out again checks every other byte of the file in one comparison.
      if (armor(key, signature).equals(text) && signs(key, signedBytes(message), signature)) {
        return key;
      }
    } catch (GeneralSecurityException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new DamageException("SHA256SUMS.sig is malformed", e);
    }
    throw new DamageException("SHA256SUMS.sig is no signature of SHA256SUMS");
  }

  static boolean signs(PublicKey key, byte[] message, byte[] signature)
      throws GeneralSecurityException {
    Signature verifier = Signature.getInstance("Ed25519");
    verifier.initVerify(key);
    verifier.update(message);
    return verifier.verify(signature);
  }

  /** The fingerprint as {@code ssh-keygen -l} prints it. */
  public static String fingerprint(PublicKey key) {
    return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(Sha256.raw(wire(key)));
  }

  /** The key as it stands in an allowed-signers file. */
  public static String publicLine(PublicKey key) {
    return "ssh-ed25519 " + Base64.getEncoder().encodeToString(wire(key));
  }

  private static byte[] wire(PublicKey key) {
    byte[] x509 = key.getEncoded();
    return strings(KEY_TYPE, Arrays.copyOfRange(x509, x509.length - KEY_BYTES, x509.length));
  }

  private static byte[] strings(byte[]... values) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (byte[] value : values) {
      out.writeBytes(ByteBuffer.allocate(4).putInt(value.length).array());
      out.writeBytes(value);
    }
    return out.toByteArray();
  }

  static byte[] concat(byte[]... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }
}
