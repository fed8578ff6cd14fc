package dev.assay.tool.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.exec.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Optional;
import okhttp3.Headers;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * One answer from the web, read within limits of time and size. {@code isCut} says that there was
 * more.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Download(
    int status,
    Headers headers,
    @Nullable String location,
    @Nullable MediaType type,
    byte[] bytes,
    boolean isCut) {
  private static final int MOST_BYTES = 5 << 20;
  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

  /** Follows no redirect. The size is that after any decompression. */
  public static Download of(
      OkHttpClient.Builder client, okhttp3.Request.Builder request, Cancellation cancellation)
      throws IOException {
    OkHttpClient built =
        client.followRedirects(false).callTimeout(TIME_LIMIT).readTimeout(TIME_LIMIT).build();
    okhttp3.Call call = built.newCall(request.header("User-Agent", "assay").build());
    try (var _ = cancellation.onCancel(call::cancel);
        Response response = call.execute()) {
      InputStream body = response.body().byteStream();
      return new Download(
          response.code(),
          response.headers(),
          response.isRedirect() ? response.header("Location") : null,
          response.body().contentType(),
          body.readNBytes(MOST_BYTES),
          body.read() >= 0);
    } catch (IOException e) {
      cancellation.check();
      throw new IOException(
          "No answer from " + call.request().url().host() + ": " + e.getMessage(), e);
    } finally {
      built.connectionPool().evictAll();
    }
  }

  public boolean isOk() {
    return status / 100 == 2;
  }

  Optional<Charset> charset() {
    return Optional.ofNullable(type).map(MediaType::charset);
  }

  public String text() {
    return new String(bytes, charset().orElse(UTF_8));
  }
}
