package dev.assay.tool.research;

import static java.util.Objects.requireNonNullElse;

import dev.assay.exec.Cancellation;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Scrubber;
import dev.assay.projection.Excerpt;
import dev.assay.tool.web.Download;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One service, asked within its rate limits and at its own address only. */
final class Api {
  private static final int MOST_REDIRECTS = 3;
  private static final Pattern NEXT = Pattern.compile("<([^<>]*)>\\s*;\\s*rel=\"?next\\b");
  private static final Pattern SPENT =
      Pattern.compile("\\br\\s*=\\s*0\\s*;\\s*t\\s*=\\s*(\\d{1,9})");

  private final HttpUrl base;
  private final Optional<String> authorization;
  private final String variable;
  private final RateLimit limit;
  private final Scrubber scrubber;
  private final Cancellation cancellation;

  /** {@code variable} is where a token would be put, and empty if the service takes none. */
  Api(
      HttpUrl base,
      Optional<String> authorization,
      String variable,
      RateLimit limit,
      Scrubber scrubber,
      Cancellation cancellation) {
    this.base = base;
    this.authorization = authorization;
    this.variable = variable;
    this.limit = limit;
    this.scrubber = scrubber;
    this.cancellation = cancellation;
  }

  HttpUrl.Builder at(String path) {
    return base.newBuilder().addPathSegments(path);
  }

  /** The variable to set, if there is no token. */
  Optional<String> missingToken() {
    return Optional.of(variable).filter(_ -> authorization.isEmpty());
  }

  /** Returns only a success. {@code quota} names the rate limit that the request counts against. */
  Download ask(String quota, Request first) throws IOException {
    Request request =
        authorization
            .map(value -> first.newBuilder().header("Authorization", value).build())
            .orElse(first);
    boolean hasRetried = false;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; ) {
      // Limits are counted by token, and for those with none by address.
      String key = base + " " + quota + " " + request.header("Authorization");
      Duration wait = limit.reserve(key, Instant.now());
      if (wait.compareTo(RateLimit.PATIENCE) > 0) {
        throw limited(wait);
      }
      cancellation.sleep(wait);
      Download answer = send(request);
      Optional<Duration> pause = pause(answer);
      if (pause.isPresent()) {
        limit.hold(key, Instant.now(), pause.get());
      }
      if (answer.isOk()) {
        return answer;
      } else if (answer.location() != null) {
        request = first.newBuilder().url(own(request.url().resolve(answer.location()))).build();
        redirects++;
      } else if (pause.isEmpty() || !List.of(403, 429, 503).contains(answer.status())) {
        throw refusal(answer.status(), answer.text());
      } else if (hasRetried) {
        throw limited(pause.get());
      } else {
        hasRetried = true;
      }
    }
    throw new IOException("it redirects more than " + MOST_REDIRECTS + " times");
  }

  private Download send(Request request) throws IOException {
    try {
      return Download.of(new OkHttpClient.Builder(), request.newBuilder(), cancellation);
    } catch (IOException | NumberFormatException e) {
      // OkHttp throws the second at a huge Retry-After. Either can quote what the server sent.
      throw new IOException(line(String.valueOf(e.getMessage()), 200), e);
    }
  }

  /** How long the answer says to stay away, in any of the services' ways. */
  private static Optional<Duration> pause(Download answer) {
    Headers headers = answer.headers();
    return number(headers.get("Retry-After"))
        .or(() ->
            Optional.ofNullable(headers.getInstant("Retry-After"))
                .map(time -> until(time.getEpochSecond())))
        .or(() ->
            number(headers.get("X-RateLimit-Reset"))
                .filter(_ -> "0".equals(headers.get("X-RateLimit-Remaining")))
                .map(Api::until))
        .or(() ->
            SPENT
                .matcher(requireNonNullElse(headers.get("RateLimit"), ""))
                .results()
                .findFirst()
                .flatMap(spent -> number(spent.group(1))))
        .or(() ->
            Optional.of(60L)
                .filter(_ ->
                    answer.status() == 429
                        || (answer.status() == 403 && answer.text().contains("rate limit"))))
        .map(Duration::ofSeconds);
  }

  private static long until(long epochSecond) {
    return Math.max(0, epochSecond - Instant.now().getEpochSecond());
  }

  private static Optional<Long> number(@Nullable String text) {
    return Optional.ofNullable(text)
        .filter(digits -> digits.matches("\\d{1,12}"))
        .map(Long::valueOf);
  }

  private IOException limited(Duration wait) {
    return new IOException(
        "the rate limit is reached; try again in "
            + Words.count(Math.max(1, wait.plusMillis(999).toSeconds()), "second")
            + (authorization.isEmpty() && !variable.isEmpty() ? ", or set " + variable : ""));
  }

  IOException refusal(int status, String body) {
    String said =
        Jsons.parse(body)
            .map(json ->
                json.path("message")
                    .asString(json.at("/error/message").asString(json.path("error").asString(""))))
            .orElse("");
    return new IOException(
        "HTTP "
            + status
            + (said.isEmpty() ? "" : ", " + line(said, 200))
            + (variable.isEmpty() || (status != 401 && status != 403)
                ? ""
                : (authorization.isEmpty() ? "; set " : "; check ") + variable));
  }

  /** The next page, by the answer's Link header. */
  Optional<HttpUrl> next(Download answer, HttpUrl from) throws IOException {
    Matcher link = NEXT.matcher(String.join(",", answer.headers().values("Link")));
    return link.find() ? Optional.of(own(from.resolve(link.group(1)))) : Optional.empty();
  }

  private HttpUrl own(@Nullable HttpUrl url) throws IOException {
    if (url == null
        || !url.scheme().equals(base.scheme())
        || !url.host().equals(base.host())
        || url.port() != base.port()) {
      throw new IOException("it points to another server, which was not asked");
    }
    return url;
  }

  static JsonNode json(Download answer) throws IOException {
    return Jsons.parse(answer.text())
        .orElseThrow(() ->
            new IOException(
                answer.isCut() ? "the answer is over 5 MiB" : "the answer is not JSON"));
  }

  /**
   * Outside text with no secret and no control character. Secrets go before a cut can hide them.
   */
  String text(String outside, int longest) {
    return Excerpt.of(Printable.text(scrubber.scrub(outside)).strip(), longest);
  }

  /** As {@link #text}, on one line. */
  String line(String outside, int longest) {
    return text(outside.replaceAll("\\s+", " "), longest);
  }
}
