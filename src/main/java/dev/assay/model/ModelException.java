package dev.assay.model;

import dev.assay.ledger.Event.ReplyLost;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request to the model failed. The message is for the person. */
public final class ModelException extends Exception {
  /** What kind of failure it was, which decides what is tried next. */
  public enum Kind {
    /** Load or a broken stream; it may well pass. */
    PASSING,
    RATE_LIMITED,
    KEY_REFUSED,
    OUT_OF_CREDIT,
    /** One key failed, and the pool has another. */
    OTHER_KEY,
    /** Nothing answered at the address. */
    UNREACHABLE,
    /** The model fell silent. */
    STALLED,
    /** The request is more than the model takes. */
    TOO_LARGE,
    /** The provider no longer accepts reasoning that it signed. */
    STALE_REASONING,
    /** A hard limit forbids another try. */
    OVER_BUDGET,
    /** The same request would fail the same way. */
    FINAL
  }

  private final Kind kind;
  private final @Nullable Duration retryAfter;
  private transient @Nullable ReplyLost lost;

  public ModelException(Kind kind, String message) {
    this(kind, message, Optional.empty());
  }

  ModelException(Kind kind, String message, Optional<Duration> retryAfter) {
    super(message);
    this.kind = kind;
    this.retryAfter = retryAfter.orElse(null);
  }

  public Kind kind() {
    return kind;
  }

  /** The wait that the provider asked for. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  /** What the request used, if its reply had begun. */
  public Optional<ReplyLost> lost() {
    return Optional.ofNullable(lost);
  }

  void noteLoss(ReplyLost loss) {
    lost = loss;
  }

  ModelException as(Kind other, String advice, Optional<Duration> wait) {
    return new ModelException(
        other, String.valueOf(getMessage()).replaceFirst("\\.$", "") + ". " + advice, wait);
  }
}
