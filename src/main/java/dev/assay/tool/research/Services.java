package dev.assay.tool.research;

import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Scrubber;
import dev.assay.workspace.GitHub;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import okhttp3.Credentials;
import okhttp3.HttpUrl;

/** Gives each service its own address and credentials, and no other's. */
record Services(Settings settings, Map<String, String> environment, Cancellation cancellation) {
  /** Throws a {@link UsageException} if the service's address is not valid. */
  Api open(String name) {
    return switch (name) {
      case "arxiv" ->
          api(
              name,
              GitHub.address(Map.of(), "arxiv_url", settings.text(Setting.ARXIV_URL)),
              Optional.empty(),
              "");
      case "github" -> {
        GitHub github = GitHub.of(environment);
        yield api(name, github.api(), github.token().map("Bearer "::concat), "GITHUB_TOKEN");
      }
      case "huggingface" ->
          api(
              name,
              GitHub.address(environment, "HF_ENDPOINT", "https://huggingface.co"),
              bearer("HF_TOKEN"),
              "HF_TOKEN");
      case "kaggle" ->
          api(name, kaggle(), bearer("KAGGLE_API_TOKEN").or(this::kaggleKey), "KAGGLE_API_TOKEN");
      default -> throw new IllegalArgumentException(name);
    };
  }

  private Api api(String name, HttpUrl base, Optional<String> authorization, String variable) {
    // A service may say back what it was sent.
    Map<String, String> secrets = new HashMap<>(environment);
    authorization.ifPresent(header -> secrets.put(variable, header.split(" ", 2)[1]));
    return new Api(
        base,
        authorization,
        variable,
        new RateLimit(
            Folders.from(environment).ensure("rate-limits"),
            Duration.ofSeconds(name.equals("arxiv") ? 3 : 0)),
        new Scrubber(secrets, Set.of(variable)),
        cancellation);
  }

  private Optional<String> bearer(String variable) {
    return GitHub.token(environment, variable).map("Bearer "::concat);
  }

  private Optional<String> kaggleKey() {
    return GitHub.token(environment, "KAGGLE_USERNAME")
        .flatMap(user ->
            GitHub.token(environment, "KAGGLE_KEY").map(key -> Credentials.basic(user, key)));
  }

  /** Kaggle's API host serves it under /v1, and every other host under /api/v1. */
  private HttpUrl kaggle() {
    HttpUrl given = GitHub.address(environment, "KAGGLE_API_ENDPOINT", "https://api.kaggle.com");
    return given.encodedPath().matches(".*/v1/?")
        ? given
        : given
            .newBuilder()
            .addPathSegments(given.host().equals("api.kaggle.com") ? "v1" : "api/v1")
            .build();
  }
}
