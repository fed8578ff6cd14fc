package dev.assay.model;

import dev.assay.config.UsageException;
import dev.assay.exec.Cancellation;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.AsyncTimeout;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** A vendor's address and credentials, and the HTTP client that reaches it. */
final class Endpoint {
  static final MediaType JSON = MediaType.get("application/json");

  /** Reads a response that is a success. */
  interface Reader<T> {
    T read(ResponseBody body) throws IOException, ModelException;
  }

  private final Vendor vendor;
  private final HttpUrl url;
  private final Credentials credentials;
  private final OkHttpClient client;
  private final Duration patience;

  Endpoint(Vendor vendor, Credentials credentials, Duration patience) {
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
    this.client = client(url).readTimeout(patience).writeTimeout(Duration.ZERO).build();
    this.patience = patience;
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
    try (var _ = cancellation.onCancel(call::cancel);
        Response response = execute(call)) {
      if (!response.isSuccessful()) {
        throw Failures.of(response, address(), key.secret());
      }
      T read = reader.read(response.body());
      if (body != null) {
        credentials.worked(key);
      }
      return read;
    } catch (ModelException e) {
      throw credentials.failed(key, e);
    } catch (IOException e) {
      cancellation.check();
      boolean isSilence =
          e instanceof InterruptedIOException
              && !String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("connect");
      throw isSilence ? silence.get() : Failures.of(e, address());
    }
  }

  /** One deadline covers the sending. OkHttp's own would wake its watchdog for every 8 KB. */
  private Response execute(okhttp3.Call call) throws IOException {
    AsyncTimeout deadline =
        new AsyncTimeout() {
          @Override
          protected void timedOut() {
            call.cancel();
          }
        };
    deadline.timeout(patience.toMillis(), TimeUnit.MILLISECONDS);
    deadline.enter();
    try {
      return call.execute();
    } catch (IOException e) {
      throw deadline.exit() ? new SocketTimeoutException("timeout") : e;
    } finally {
      deadline.exit();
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
