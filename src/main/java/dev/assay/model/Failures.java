package dev.assay.model;

import dev.assay.ledger.Jsons;
import dev.assay.projection.Conversation;
import dev.assay.projection.Narration;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.Response;
import tools.jackson.databind.JsonNode;

/** Tells what kind of failure a provider's complaint is, and puts it into words. */
final class Failures {
  private static final Pattern TOO_LARGE =
      Pattern.compile(
          "(?i)context.(length|size|window)|(prompt|input|string|request) (is )?too"
              + " (long|large)|maximum number of tokens|reduce the length");
  private static final Pattern OUT_OF_CREDIT =
      Pattern.compile(
          "(?i)insufficient.(quota|balance|credits)|credit"
              + " balance|usage_limit_reached|PerDay|per.day|billing_(error|hard_limit)");
  private static final Pattern BAD_KEY = Pattern.compile("API_KEY_INVALID");
  private static final Pattern BAD_REASONING =
      Pattern.compile("(?i)signature|encrypted.content|`?thinking`? block|type 'reasoning'");
  private static final Pattern RETRY_DELAY = Pattern.compile("\"retryDelay\":\\s*\"(\\d{1,6})");

  private Failures() {}

  static ModelException of(IOException e, String address) {
    if (e instanceof ConnectException
        || e instanceof UnknownHostException
        || e instanceof NoRouteToHostException) {
      return new ModelException(
          ModelException.Kind.UNREACHABLE,
          "Cannot reach "
              + address
              + " ("
              + e.getMessage()
              + "). Check the address, and that the server is running");
    }
    return new ModelException(
        e instanceof javax.net.ssl.SSLHandshakeException
            ? ModelException.Kind.FINAL
            : ModelException.Kind.PASSING,
        "The connection to " + address + " broke: " + e.getMessage());
  }

  /** Explains a response that is no success. A provider may repeat the {@code key} in it. */
  static ModelException of(Response response, String address, String key) throws IOException {
    String raw = response.peekBody(8192).string();
    String body = key.isEmpty() ? raw : raw.replace(key, "[the key]");
    String said = Jsons.parse(body).map(Failures::text).orElse(body).strip();
    int code = response.code();
    String message =
        address
            + " answered HTTP "
            + code
            + (said.isEmpty() ? "" : ": " + Conversation.clip(said, 400));
    if (code == 404) {
      return new ModelException(
          ModelException.Kind.FINAL,
          message
              + ". Check the model's name and the URL, which usually ends in /v1"
              + (response.request().url().encodedPath().endsWith("/responses")
                  ? ". A server that has only Chat Completions needs --protocol chat"
                  : ""));
    }
    Optional<Duration> wait = wait(response, body);
    return new ModelException(
        kind(code, body),
        message
            + wait.map(time -> " (it asks for a wait of " + Narration.time(time.toMillis()) + ")")
                .orElse(""),
        wait);
  }

  private static ModelException.Kind kind(int code, String body) {
    if (code == 413 || (code != 429 && TOO_LARGE.matcher(body).find())) {
      return ModelException.Kind.TOO_LARGE;
    } else if (code == 408 || code >= 500) {
      return ModelException.Kind.PASSING;
    } else if (code == 403 && body.matches("(?is).*(moderation|flagged|guardrail).*")) {
      return ModelException.Kind.FINAL;
    } else if (code == 401 || code == 403 || BAD_KEY.matcher(body).find()) {
      return ModelException.Kind.KEY_REFUSED;
    } else if (code == 402 || OUT_OF_CREDIT.matcher(body).find()) {
      return ModelException.Kind.OUT_OF_CREDIT;
    } else if (code == 429) {
      return ModelException.Kind.RATE_LIMITED;
    }
    return BAD_REASONING.matcher(body).find()
        ? ModelException.Kind.STALE_REASONING
        : ModelException.Kind.FINAL;
  }

  /** {@code Retry-After} is seconds or a date. Google says it in the body. */
  private static Optional<Duration> wait(Response response, String body) {
    return Optional.ofNullable(response.header("Retry-After"))
        .filter(after -> after.matches("\\d{1,6}(\\.\\d+)?"))
        .or(() -> RETRY_DELAY.matcher(body).results().map(delay -> delay.group(1)).findFirst())
        .map(seconds -> Duration.ofMillis(Math.round(1000 * Double.parseDouble(seconds))))
        .or(() ->
            Optional.ofNullable(response.headers().getInstant("Retry-After"))
                .map(until -> Duration.between(Instant.now(), until))
                .map(left -> left.isNegative() ? Duration.ZERO : left));
  }

  /** An error that came inside a response that began as a success. */
  static ModelException inStream(JsonNode error) {
    String json = error.toString();
    ModelException.Kind kind =
        kind(json.matches("(?is).*(rate.limit|\"code\":429).*") ? 429 : 400, json);
    return new ModelException(
        kind == ModelException.Kind.FINAL ? ModelException.Kind.PASSING : kind,
        "The model's stream reported an error: " + Conversation.clip(text(error), 400));
  }

  /** Vendors put the message in an object, a string, or a list of either. */
  private static String text(JsonNode body) {
    JsonNode message = body.findValue("message");
    return message != null
        ? message.asString("")
        : body.path("error").isString() ? body.path("error").asString("") : body.toString();
  }
}
