package dev.assay.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.config.UsageException;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Conversation;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** A vendor's address and key, and the HTTP client that reaches it. */
final class Endpoint {
  private static final Pattern TOO_LARGE =
      Pattern.compile(
          "(?i)context.(length|size|window)|(prompt|input|string|request) (is )?too"
              + " (long|large)|maximum number of tokens|reduce the length");

  private final Vendor vendor;
  private final HttpUrl url;
  private final String keyVariable;
  private final String key;
  private final OkHttpClient client;

  Endpoint(Vendor vendor, Map<String, String> environment) {
    this.vendor = vendor;
    HttpUrl parsed = HttpUrl.parse(vendor.url().replaceFirst("/chat/completions/?$", ""));
    if (parsed == null) {
      throw new UsageException(
          vendor.url().isEmpty()
              ? "A local: model needs --local-endpoint URL, such as http://127.0.0.1:8080/v1"
              : vendor.url() + " is no valid URL for " + vendor.name());
    }
    this.url = parsed;
    this.keyVariable = keyVariableSet(vendor, environment).orElse("");
    this.key = environment.getOrDefault(keyVariable, "").strip();
    if (!key.chars().allMatch(c -> c > ' ' && c < 0x7f)) {
      throw new UsageException(keyVariable + " holds a space or a character that no key has");
    }
    OkHttpClient.Builder builder =
        new OkHttpClient.Builder()
            .socketFactory(new PromptSockets())
            .connectTimeout(Duration.ofSeconds(10))
            .writeTimeout(Duration.ofMinutes(2))
            // A redirect would hand the conversation to a host that the person never named.
            .followRedirects(false);
    if (!url.isHttps()) {
      // Setting up TLS is a third of the time to the first request.
      builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT));
    }
    this.client = builder.build();
  }

  static Optional<String> keyVariableSet(Vendor vendor, Map<String, String> environment) {
    return vendor.keyVariables().stream()
        .filter(name -> !environment.getOrDefault(name, "").isBlank())
        .findFirst();
  }

  Vendor vendor() {
    return vendor;
  }

  OkHttpClient client(Duration readTimeout) {
    return client.newBuilder().readTimeout(readTimeout).build();
  }

  Request.Builder request(String path) {
    Request.Builder request =
        new Request.Builder()
            .url(url.newBuilder().addPathSegments(path).build())
            .header("User-Agent", "assay");
    if (!key.isEmpty()) {
      request.header("Authorization", "Bearer " + key);
      if (vendor.name().equals("anthropic")) {
        // Its catalogue is outside the compatible layer, and wants the native headers.
        request.header("x-api-key", key).header("anthropic-version", "2023-06-01");
      }
    }
    return request;
  }

  /** The address without any user, password or query in it. */
  String address() {
    return url.newBuilder().username("").password("").query(null).toString();
  }

  ModelException failure(IOException e) {
    if (e instanceof ConnectException
        || e instanceof UnknownHostException
        || e instanceof java.net.NoRouteToHostException) {
      return new ModelException(
          ModelException.Kind.UNREACHABLE,
          "Cannot reach "
              + address()
              + " ("
              + e.getMessage()
              + "). Check the address, and that the server is running");
    }
    boolean untrusted = e instanceof javax.net.ssl.SSLHandshakeException;
    return new ModelException(
        untrusted ? ModelException.Kind.FINAL : ModelException.Kind.PASSING,
        "The connection to " + address() + " broke: " + e.getMessage());
  }

  /** Explains a response that is no success. */
  ModelException failure(okhttp3.Response response) throws IOException {
    String body = response.peekBody(8192).string();
    String said = Jsons.parse(body).map(Endpoint::errorText).orElse(body).strip();
    int code = response.code();
    String message =
        address()
            + " answered HTTP "
            + code
            + (said.isEmpty() ? "" : ": " + Conversation.clip(said, 400));
    if (code == 401 || code == 403) {
      String advice =
          key.isEmpty()
              ? "It wants a key; name the variable that holds one with --api-key-env"
              : "Check the key in " + keyVariable;
      return new ModelException(ModelException.Kind.FINAL, message + ". " + advice);
    } else if (code == 413 || (code != 429 && TOO_LARGE.matcher(body).find())) {
      return new ModelException(ModelException.Kind.TOO_LARGE, message);
    } else if (code == 404) {
      return new ModelException(
          ModelException.Kind.FINAL,
          message + ". Check the model's name and the URL, which usually ends in /v1");
    }
    boolean passing =
        (code == 408 || code == 429 || code >= 500) && !body.contains("insufficient_quota");
    String after = requireNonNullElse(response.header("Retry-After"), "");
    Duration wait =
        after.matches("\\d{1,6}") ? Duration.ofSeconds(Long.parseLong(after)) : Duration.ZERO;
    return new ModelException(
        passing ? ModelException.Kind.PASSING : ModelException.Kind.FINAL, message, wait);
  }

  /** Vendors put the message in an object, a string, or a list of either. */
  static String errorText(JsonNode body) {
    JsonNode message = body.findValue("message");
    return message != null
        ? message.asText()
        : body.path("error").isTextual() ? body.path("error").asText() : body.toString();
  }
}
