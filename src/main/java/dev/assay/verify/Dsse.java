package dev.assay.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.Base64;

/** The signing envelope of an in-toto statement. Written against the DSSE protocol, version 1. */
public final class Dsse {
  public static final String PAYLOAD_TYPE = "application/vnd.in-toto+json";
  public static final String STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
  public static final String PREDICATE_TYPE = "urn:assay:verdict:v1";

  private Dsse() {}

  /** The pre-authentication encoding: the bytes that the key signs. */
  public static byte[] signedBytes(String type, byte[] payload) {
    String head = "DSSEv1 " + type.getBytes(UTF_8).length + " " + type + " " + payload.length + " ";
    return SshSignature.concat(head.getBytes(UTF_8), payload);
  }

  /** Returns the statement, provided that {@code key} signed it. */
  static Fields open(Fields envelope, PublicKey key) {
    try {
      byte[] payload = Base64.getDecoder().decode(envelope.text("payload"));
      byte[] signed = signedBytes(PAYLOAD_TYPE, payload);
      for (Fields signature : envelope.objects("signatures")) {
        if (envelope.text("payloadType").equals(PAYLOAD_TYPE)
            && SshSignature.signs(key, signed, Base64.getDecoder().decode(signature.text("sig")))) {
          return Fields.parse(payload);
        }
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new DamageException("the attestation is malformed", e);
    }
    throw new DamageException("the attestation is not signed by the bundle's key");
  }
}
