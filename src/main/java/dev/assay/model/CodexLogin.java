package dev.assay.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.config.AtomicFile;
import dev.assay.config.Folders;
import dev.assay.ledger.Jsons;
import dev.assay.ui.keys.Key;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.RequestBody;
import okhttp3.Response;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The ChatGPT sign-in that the Codex CLI keeps, by {@code codex-rs/login} in its source. A refresh
 * token works once, so Assay keeps no copy: it reads that file for each request, and renews it
 * under a lock.
 */
public final class CodexLogin implements Credentials {
  private static final String CLIENT = "app_EMoamEEZ73f0CkXaXp7hrann";
  private static final Duration MARGIN = Duration.ofMinutes(2);
  private static final String ADVICE = "To sign in, run: codex login";

  private final Path file;
  private final String tokenUrl;
  private volatile String refused = "";
  private volatile boolean hasRetried;

  public CodexLogin(Map<String, String> environment, Folders folders) {
    String home = environment.getOrDefault("CODEX_HOME", "");
    this.file =
        (home.isBlank() ? folders.home().resolve(".codex") : Path.of(home)).resolve("auth.json");
    this.tokenUrl =
        environment.getOrDefault(
            "CODEX_REFRESH_TOKEN_URL_OVERRIDE", "https://auth.openai.com/oauth/token");
  }

  @Override
  public Key take() throws ModelException {
    try {
      JsonNode tokens = read().path("tokens");
      tokens = isStale(tokens) ? renewed() : tokens;
      String account = tokens.path("account_id").asString("");
      account =
          account.isEmpty()
              ? claims(tokens, "id_token")
                  .path("https://api.openai.com/auth")
                  .path("chatgpt_account_id")
                  .asString("")
              : account;
      return new Key(
          "the Codex sign-in",
          tokens.path("access_token").asString(""),
          account.matches("[!-~]+")
              ? Map.of("ChatGPT-Account-Id", account, "originator", "assay")
              : Map.of("originator", "assay"));
    } catch (IOException e) {
      throw new ModelException(
          ModelException.Kind.UNREACHABLE,
          "The Codex sign-in could not be renewed: " + e.getMessage());
    }
  }

  private ObjectNode read() throws IOException, ModelException {
    JsonNode stored =
        Files.isRegularFile(file)
            ? Jsons.parse(new String(Files.readAllBytes(file), UTF_8)).orElse(null)
            : null;
    if (stored instanceof ObjectNode login
        && login.at("/tokens/access_token").asString("").matches("[!-~]+")) {
      return login;
    }
    throw new ModelException(
        ModelException.Kind.FINAL, file + " holds no ChatGPT sign-in. " + ADVICE);
  }

  private boolean isStale(JsonNode tokens) {
    return tokens.path("access_token").asString("").equals(refused)
        || expiry(tokens).filter(Instant.now().plus(MARGIN)::isAfter).isPresent();
  }

  private static Optional<Instant> expiry(JsonNode tokens) {
    return Optional.of(claims(tokens, "access_token").path("exp"))
        .filter(JsonNode::canConvertToLong)
        .map(exp -> Instant.ofEpochSecond(Math.clamp(exp.asLong(0), 0, 1L << 40)));
  }

  /** Unverified, which will do for telling when to renew. */
  private static JsonNode claims(JsonNode tokens, String which) {
    String[] parts = tokens.path(which).asString("").split("\\.", -1);
    try {
      return Jsons.parse(
              parts.length == 3 ? new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8) : "")
          .orElseGet(Jsons::object);
    } catch (IllegalArgumentException _) {
      return Jsons.object();
    }
  }

  private JsonNode renewed() throws IOException, ModelException {
    Path real = file.toRealPath();
    // The file lock keeps out other processes, and would throw at a second thread of this one.
    synchronized (CodexLogin.class) {
      try (FileChannel channel =
              FileChannel.open(
                  real.resolveSibling("auth.json.lock"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.WRITE);
          var _ = channel.lock()) {
        ObjectNode login = read();
        ObjectNode tokens = login.withObjectProperty("tokens");
        if (isStale(tokens)) {
          // Made first, since new tokens that could not be stored would sign the person out.
          Path draft = Files.createTempFile(requireNonNull(real.getParent()), "auth", ".draft");
          try {
            exchange(tokens.path("refresh_token").asString(""))
                .retain("access_token", "refresh_token", "id_token")
                .propertyStream()
                .filter(token -> token.getValue().isString())
                .forEach(token -> tokens.set(token.getKey(), token.getValue()));
            Files.writeString(
                draft, login.put("last_refresh", Instant.now().toString()).toPrettyString());
            Files.move(AtomicFile.flush(draft), real, StandardCopyOption.ATOMIC_MOVE);
          } catch (ModelException e) {
            // The Codex CLI does not take the lock, and may have been first.
            if (isStale(read().path("tokens"))) {
              throw e;
            }
          } finally {
            Files.deleteIfExists(draft);
          }
        }
        return read().path("tokens");
      }
    }
  }

  private ObjectNode exchange(String refreshToken) throws IOException, ModelException {
    HttpUrl url = Endpoint.parse(tokenUrl, "the Codex sign-in");
    ObjectNode asked =
        Jsons.object()
            .put("client_id", CLIENT)
            .put("grant_type", "refresh_token")
            .put("refresh_token", refreshToken);
    try (Response response =
        Endpoint.client(url)
            .retryOnConnectionFailure(false)
            .callTimeout(Duration.ofMinutes(1))
            .readTimeout(Duration.ofMinutes(1))
            .build()
            .newCall(
                new okhttp3.Request.Builder()
                    .url(url)
                    .post(RequestBody.create(Jsons.bytes(asked), Endpoint.JSON))
                    .build())
            .execute()) {
      if (response.isSuccessful()
          && Jsons.parse(response.peekBody(1 << 20).string()).orElse(null)
              instanceof ObjectNode given
          && given.path("access_token").asString("").matches("[!-~]+")) {
        return given;
      }
      // Its body is not passed on, as it may hold a token.
      throw new ModelException(
          response.code() >= 500 ? ModelException.Kind.PASSING : ModelException.Kind.FINAL,
          "The Codex sign-in could not be renewed (HTTP " + response.code() + "). " + ADVICE);
    }
  }

  @Override
  public ModelException failed(Key key, ModelException failure) {
    if (failure.kind() != ModelException.Kind.KEY_REFUSED) {
      return failure;
    } else if (hasRetried) {
      return failure.as(failure.kind(), ADVICE, Optional.empty());
    }
    hasRetried = true;
    refused = key.secret();
    return failure.as(
        ModelException.Kind.OTHER_KEY, "The sign-in will be renewed", Optional.empty());
  }

  @Override
  public void worked(Key key) {
    hasRetried = false;
  }

  /** Says where the sign-in is and how long it holds. It makes no request. */
  public String status() throws IOException, ModelException {
    return "signed in through "
        + file
        + expiry(read().path("tokens"))
            .map(end ->
                end.isAfter(Instant.now())
                    ? "; the token holds until " + end
                    : "; the token has run out, and is renewed on its next use")
            .orElse("");
  }
}
