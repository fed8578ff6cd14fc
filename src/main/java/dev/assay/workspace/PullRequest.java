package dev.assay.workspace;

import dev.assay.config.UsageException;
import dev.assay.ledger.Jsons;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** A pull request on GitHub, read through the REST API's "Get a pull request". */
public record PullRequest(String title, PatchFile patch) {
  private static final Pattern NAME =
      Pattern.compile(
          "(?:https://([\\w.-]+)/)?(\\w[\\w-]*/(?!\\.+[/#])[\\w.-]+)(?:#|/pull/)(\\d{1,9})(?:[/?#].*)?");

  /** Whether the word is {@code OWNER/REPO#NUMBER} or a pull request's address. */
  public static boolean isNamedBy(String word) {
    return NAME.matcher(word).matches();
  }

  public static PullRequest fetch(String name, Map<String, String> environment) throws IOException {
    MatchResult parts = NAME.matcher(name).results().findFirst().orElseThrow();
    GitHub github = GitHub.of(environment);
    if (!github.serves(parts.group(1))) {
      throw new UsageException("Set GITHUB_API_URL to the API of the server that has " + name);
    }
    Request.Builder request =
        new Request.Builder()
            .url(
                github
                    .api()
                    .newBuilder()
                    .addPathSegments("repos/" + parts.group(2) + "/pulls/" + parts.group(3))
                    .build())
            .header("User-Agent", "assay");
    github.token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
    OkHttpClient client =
        new OkHttpClient.Builder()
            .readTimeout(Duration.ofMinutes(1))
            .callTimeout(Duration.ofMinutes(5))
            .build();
    try (Response about = get(client, request, "application/vnd.github+json", name);
        Response diff = get(client, request, "application/vnd.github.diff", name)) {
      return new PullRequest(
          Jsons.parse(about.peekBody(1 << 22).string())
              .map(json -> json.path("title").asString(""))
              .orElse(""),
          PatchFile.read(diff.body().byteStream(), name));
    }
  }

  private static Response get(
      OkHttpClient client, Request.Builder request, String type, String name) throws IOException {
    Response response;
    try {
      response = client.newCall(request.header("Accept", type).build()).execute();
    } catch (IOException e) {
      throw new IOException("Cannot reach GitHub for " + name + ": " + e.getMessage(), e);
    }
    if (!response.isSuccessful()) {
      response.close();
      throw new IOException(
          "GitHub answered HTTP "
              + response.code()
              + " for "
              + name
              + switch (response.code()) {
                case 401, 403, 404, 429 -> ". Check the name, and that GITHUB_TOKEN may read it";
                case 406, 422 ->
                    ". Its diff is too large to be served; fetch the branch and audit a range";
                default -> "";
              });
    }
    return response;
  }
}
