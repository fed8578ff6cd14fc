package dev.assay.workspace;

import dev.assay.config.UsageException;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Where GitHub's REST API is, and the person's token for it. No record, which would print that. */
public final class GitHub {
  private final HttpUrl api;
  private final Optional<String> token;

  private GitHub(HttpUrl api, Optional<String> token) {
    this.api = api;
    this.token = token;
  }

  public static GitHub of(Map<String, String> environment) {
    return new GitHub(
        address(environment, "GITHUB_API_URL", "https://api.github.com"),
        token(environment, "GITHUB_TOKEN").or(() -> token(environment, "GH_TOKEN")));
  }

  /** A service's address from its variable. A bad value is not repeated: it may hold a password. */
  public static HttpUrl address(Map<String, String> environment, String variable, String usual) {
    String given = environment.getOrDefault(variable, "").strip();
    return Optional.ofNullable(HttpUrl.parse(given.isEmpty() ? usual : given))
        .orElseThrow(() ->
            new UsageException(
                "Set " + variable + " to an address that starts with https:// or http://"));
  }

  /** The variable's value, if a header can carry it. */
  public static Optional<String> token(Map<String, String> environment, String variable) {
    return Optional.ofNullable(environment.get(variable))
        .map(String::strip)
        .filter(token -> token.matches("[!-~]+"));
  }

  public Optional<String> token() {
    return token;
  }

  public HttpUrl api() {
    return api;
  }

  /**
   * Whether an address on {@code host}, if one was named, is to be asked of this API. The token
   * goes only where the person's own settings send it, never to a host in an argument.
   */
  public boolean serves(@Nullable String host) {
    return host == null
        || host.matches("(?i)(www\\.)?github\\.com")
        || host.equalsIgnoreCase(api.host());
  }
}
