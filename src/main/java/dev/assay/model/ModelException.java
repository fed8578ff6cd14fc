package dev.assay.model;

import java.time.Duration;

/** A request to the model failed. The message is for the person. */
public final class ModelException extends Exception {
  /** What kind of failure it was, which decides whether to try again. */
  public enum Kind {
    /** Load or a broken stream; it may well pass. */
    PASSING,
    /** Nothing answered at the address. */
    UNREACHABLE,
    /** The model fell silent. */
    STALLED,
    /** The request is more than the model takes. */
    TOO_LARGE,
    /** The same request would fail the same way. */
    FINAL
  }

  private final Kind kind;
  private final Duration retryAfter;

  public ModelException(Kind kind, String message) {
    this(kind, message, Duration.ZERO);
  }

  ModelException(Kind kind, String message, Duration retryAfter) {
    super(message);
    this.kind = kind;
    this.retryAfter = retryAfter;
  }

  public Kind kind() {
    return kind;
  }

  /** The wait that the provider asked for; zero if it named none. */
  public Duration retryAfter() {
    return retryAfter;
  }
}
