package dev.assay.verify;

/** Evidence that is malformed, or is not what its digests and signatures say it is. */
public final class DamageException extends RuntimeException {
  public DamageException(String message) {
    super(message);
  }

  public DamageException(String message, Throwable cause) {
    super(message, cause);
  }
}
