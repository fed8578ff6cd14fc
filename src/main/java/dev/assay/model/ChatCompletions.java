package dev.assay.model;

import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Setting;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Message;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSource;

/**
 * The streaming Chat Completions protocol. The chunk's fields follow {@code ChatCompletionChunk} in
 * OpenAI's Python SDK, and the framing follows the HTML standard's server-sent events.
 */
final class ChatCompletions implements Model {
  private static final MediaType JSON = MediaType.get("application/json");
  private static final long LONGEST_LINE = 32 << 20;

  private final Endpoint endpoint;
  private final ChatRequest request;
  private final OkHttpClient client;
  private final Duration firstToken;
  private final Duration stall;

  ChatCompletions(Endpoint endpoint, ChatRequest request, Duration firstToken, Duration stall) {
    this.endpoint = endpoint;
    this.request = request;
    this.client = endpoint.client(firstToken);
    this.firstToken = firstToken;
    this.stall = stall;
  }

  @Override
  public String name() {
    return endpoint.vendor().name() + ":" + request.model();
  }

  @Override
  public ModelReplied reply(
      List<Message> messages,
      List<ToolSpec> tools,
      Consumer<String> watcher,
      Cancellation cancellation)
      throws ModelException {
    okhttp3.Call call =
        client.newCall(
            endpoint
                .request("chat/completions")
                .header("Accept", "text/event-stream")
                .post(RequestBody.create(request.body(messages, tools), JSON))
                .build());
    ChatStream stream = new ChatStream(watcher);
    try (var _ = cancellation.onCancel(call::cancel);
        Response response = call.execute()) {
      if (!response.isSuccessful()) {
        throw endpoint.failure(response);
      }
      return read(response.body().source(), stream);
    } catch (IOException e) {
      cancellation.check();
      if (e instanceof InterruptedIOException
          && !String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("connect")) {
        throw stalled(stream);
      }
      throw endpoint.failure(e);
    }
  }

  private ModelReplied read(BufferedSource source, ChatStream stream)
      throws IOException, ModelException {
    StringBuilder data = new StringBuilder();
    StringBuilder unframed = new StringBuilder();
    long heard = System.nanoTime();
    while (!source.exhausted()) {
      String line = line(source);
      if (line.startsWith("data:")) {
        data.append(line, "data:".length(), line.length()).append('\n');
      } else if (!line.isEmpty() && !line.startsWith(":") && unframed.length() < LONGEST_LINE) {
        unframed.append(line);
      }
      if (data.length() > LONGEST_LINE) {
        throw new ModelException(
            ModelException.Kind.FINAL, "An event of the model's stream is longer than 32 MiB");
      } else if (data.toString().strip().equals("[DONE]")) {
        return stream.reply(true);
      } else if (line.isEmpty() && !data.isEmpty()) {
        stream.accept(data.toString());
        data.setLength(0);
        heard = System.nanoTime();
        source.timeout().timeout(patience(stream).toMillis(), TimeUnit.MILLISECONDS);
      } else if (System.nanoTime() - heard > patience(stream).toNanos()) {
        // Keep-alive comments reset the socket's timer, though the model says nothing.
        throw stalled(stream);
      }
    }
    String rest = (data.isEmpty() && !stream.hasBegun() ? unframed : data).toString();
    if (Jsons.parse(rest).isPresent()) {
      stream.accept(rest);
    }
    return stream.reply(false);
  }

  private static String line(BufferedSource source) throws IOException, ModelException {
    if (source.indexOf((byte) '\n', 0, LONGEST_LINE) < 0
        && source.getBuffer().size() >= LONGEST_LINE) {
      throw new ModelException(
          ModelException.Kind.FINAL, "A line of the model's stream is longer than 32 MiB");
    }
    return requireNonNullElse(source.readUtf8Line(), "");
  }

  private Duration patience(ChatStream stream) {
    return stream.hasBegun() ? stall : firstToken;
  }

  private ModelException stalled(ChatStream stream) {
    Setting limit = stream.hasBegun() ? Setting.STALL_TIMEOUT_SEC : Setting.FIRST_TOKEN_TIMEOUT_SEC;
    return new ModelException(
        ModelException.Kind.STALLED,
        "The model was silent for "
            + patience(stream).toSeconds()
            + " s; --"
            + limit.flag()
            + " sets the wait");
  }
}
