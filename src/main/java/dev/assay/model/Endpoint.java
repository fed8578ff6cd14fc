package dev.assay.model;

import dev.assay.config.UsageException;
import dev.assay.exec.Cancellation;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** A vendor's address and credentials, and the HTTP client that reaches it. */
final class Endpoint {
  static final MediaType JSON = MediaType.get("application/json");

  /** Reads a response that is a success. */
  interface Reader<T> {
    T read(ResponseBody body, Patience patience) throws IOException, ModelException;
  }

  private final Vendor vendor;
  private final HttpUrl url;
  private final Credentials credentials;
  private final OkHttpClient client;
  private final Duration firstSilence;

  Endpoint(Vendor vendor, Credentials credentials, Duration firstSilence) {
    if (vendor.url().isEmpty()) {
      throw new UsageException(
          "A local: model needs --local-endpoint URL, such as http://127.0.0.1:8080/v1");
    }
    this.vendor = vendor;
    this.url =
        parse(
            vendor.url().replaceFirst("/(chat/completions|responses|messages)/?$", ""),
            vendor.name());
    this.credentials = credentials;
    this.client = client(url).readTimeout(Duration.ZERO).writeTimeout(Duration.ZERO).build();
    this.firstSilence = firstSilence;
  }

  static HttpUrl parse(String url, String owner) {
    return Optional.ofNullable(HttpUrl.parse(url))
        .orElseThrow(() -> new UsageException(url + " is no valid URL for " + owner));
  }

  static OkHttpClient.Builder client(HttpUrl url) {
    OkHttpClient.Builder builder =
        new OkHttpClient.Builder()
            .socketFactory(new PromptSockets())
            .connectTimeout(Duration.ofSeconds(10))
            .writeTimeout(Duration.ofMinutes(2))
            // A redirect would hand the conversation to a host that the person never named.
            .followRedirects(false);
    // Setting up TLS is a third of the time to the first request.
    return url.isHttps() ? builder : builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT));
  }

  Vendor vendor() {
    return vendor;
  }

  /** The address without any user, password or query in it. */
  String address() {
    return url.newBuilder().username("").password("").query(null).toString();
  }

  /**
   * Makes one request: a POST, or with no {@code body} a GET.
   *
   * @param silence the failure that a timeout stands for
   */
  <T> T exchange(
      String path,
      @Nullable ByteString body,
      Cancellation cancellation,
      Supplier<ModelException> silence,
      Reader<T> reader)
      throws ModelException {
    Credentials.Key key = credentials.take();
    okhttp3.Call call = client.newCall(request(path, body, key));
    Patience patience = new Patience(firstSilence, call::cancel);
    try (patience;
        var _ = cancellation.onCancel(call::cancel);
        Response response = call.execute()) {
      if (!response.isSuccessful()) {
        throw Failures.of(response, address(), key.secret());
      }
      T read = reader.read(response.body(), patience);
      if (body != null) {
        credentials.worked(key);
      }
      return read;
    } catch (ModelException e) {
      throw credentials.failed(key, e);
    } catch (IOException e) {
      cancellation.check();
      throw patience.isSpent() ? silence.get() : Failures.of(e, address());
    }
  }

  private okhttp3.Request request(String path, @Nullable ByteString body, Credentials.Key key) {
    String[] parts = path.split("[?=]", 3);
    HttpUrl.Builder target = url.newBuilder().addPathSegments(parts[0]);
    if (parts.length == 3) {
      target.addQueryParameter(parts[1], parts[2]);
    }
    okhttp3.Request.Builder request =
        new okhttp3.Request.Builder().url(target.build()).header("User-Agent", "assay");
    vendor.protocol().headers(key.secret()).forEach(request::header);
    key.headers().forEach(request::header);
    return body == null
        ? request.build()
        : request
            .header("Accept", "text/event-stream")
            .post(RequestBody.create(body, JSON))
            .build();
  }
}
