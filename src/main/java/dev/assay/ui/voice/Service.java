package dev.assay.ui.voice;

import dev.assay.config.Preferences;
import dev.assay.config.SizeLimit;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** The one request that speech and dictation each make of a server. */
final class Service {
  private static final SizeLimit LIMIT = new SizeLimit(32);

  private Service() {}

  static Optional<String> key(Preferences preferences, String variable) {
    return Optional.of(preferences.environment().getOrDefault(variable, "").strip())
        .filter(key -> key.matches("[!-~]+"));
  }

  static HttpUrl.Builder url(String base) throws IOException {
    return Optional.ofNullable(HttpUrl.parse(base))
        .orElseThrow(() -> new IOException(base + " is no valid URL"))
        .newBuilder();
  }

  static byte[] post(Request.Builder request, RequestBody body) throws IOException {
    // A redirect would hand a key, or the person's voice, to a host that they never named.
    OkHttpClient client =
        new OkHttpClient.Builder()
            .followRedirects(false)
            .readTimeout(Duration.ofMinutes(2))
            .build();
    try (Response response = client.newCall(request.post(body).build()).execute()) {
      if (!response.isSuccessful()) {
        throw new IOException(
            response.request().url().host() + " answered HTTP " + response.code());
      }
      return LIMIT
          .read(response.body().byteStream())
          .orElseThrow(() ->
              new IOException(LIMIT.refusal("The answer of " + response.request().url().host())));
    }
  }
}
