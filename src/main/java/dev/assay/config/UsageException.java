package dev.assay.config;

import java.util.Collection;

/** The command line or the settings are wrong. The message says what and how to put it right. */
public final class UsageException extends RuntimeException {
  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Names something unknown, and what would be accepted in its place. */
  public static UsageException unknown(String what, Collection<String> accepted) {
    return new UsageException(what + "; accepted: " + String.join(", ", accepted));
  }
}
