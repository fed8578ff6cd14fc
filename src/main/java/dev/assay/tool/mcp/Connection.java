package dev.assay.tool.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Resources;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Programs;
import dev.assay.projection.Conversation;
import dev.assay.verify.Words;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** One server, from its start to its end. Safe for any thread. */
final class Connection {
  private static final int MOST_TOOLS = 1000;
  private static final Duration TO_START = Duration.ofSeconds(30);
  private static final Duration TO_LEAVE = Duration.ofSeconds(1);

  private final ServerSpec spec;
  private final Optional<ServerProcess> process;
  private final McpAsyncClient client;
  private final CompletableFuture<String> ended = new CompletableFuture<>();
  private final Mono<McpSchema.InitializeResult> ready;
  private final AtomicBoolean isClosed = new AtomicBoolean();

  /**
   * Starts it and returns. Throws {@link IllegalArgumentException} for a URL or a header that is
   * none.
   */
  Connection(ServerSpec spec, Programs programs, Path root) throws IOException {
    this.spec = spec;
    McpJsonMapper json = new JacksonMcpJsonMapper(JsonMapper.shared());
    this.process =
        spec.command().isEmpty()
            ? Optional.empty()
            : Optional.of(new ServerProcess(spec, programs, root, json, ended));
    this.client =
        McpClient.async(process.isPresent() ? process.get() : overHttp(spec, json))
            .clientInfo(McpSchema.Implementation.builder("assay", Resources.version()).build())
            // Limits of time are kept here, where a server's end and a cancellation are also
            // watched.
            .requestTimeout(Duration.ofDays(1))
            .initializationTimeout(Duration.ofDays(1))
            // Results go to the model as text, so the SDK is never asked to hold one to a schema.
            .jsonSchemaValidator((_, _) ->
                JsonSchemaValidator.ValidationResponse.asInvalid("Assay validates no schema"))
            .build();
    this.ready = client.initialize().cache();
    // It begins now, beside the others. Whoever awaits it hears of a failure.
    var _ = ready.onErrorComplete().subscribe();
  }

  private static McpClientTransport overHttp(ServerSpec spec, McpJsonMapper json) {
    HttpUrl url = HttpUrl.parse(spec.url());
    if (url == null) {
      throw new IllegalArgumentException("its url must start with http:// or https://");
    }
    return HttpClientStreamableHttpTransport.builder(
            url.newBuilder().encodedPath("/").query(null).fragment(null).toString())
        .endpoint(url.encodedPath() + (url.encodedQuery() == null ? "" : "?" + url.encodedQuery()))
        .jsonMapper(json)
        .maxResponseSize(ServerProcess.LONGEST_MESSAGE)
        .addHttpRequestCustomizer(
            (request, _, _, _, _) -> spec.variables().forEach(request::setHeader))
        .build();
  }

  String name() {
    return spec.name();
  }

  boolean hasEnded() {
    return ended.isDone();
  }

  /** Asked anew for each task, as a server may change its tools. */
  List<McpSchema.Tool> tools(Cancellation cancellation) throws IOException {
    Duration limit = Collections.min(List.of(TO_START, spec.timeout()));
    await(ready, limit, cancellation);
    List<McpSchema.Tool> all =
        client.getServerCapabilities().tools() == null
            ? List.of()
            : await(listTools(), limit, cancellation);
    if (all.size() > MOST_TOOLS) {
      throw new IOException("it lists over 1,000 tools");
    }
    List<String> names = all.stream().map(McpSchema.Tool::name).toList();
    List<String> unknown = spec.tools().stream().filter(tool -> !names.contains(tool)).toList();
    if (!unknown.isEmpty()) {
      throw new IOException(
          "it has no tool " + Words.some(unknown) + "; it has " + String.join(", ", names));
    }
    return all.stream()
        .filter(tool -> spec.tools().isEmpty() || spec.tools().contains(tool.name()))
        .toList();
  }

  /** The SDK's own listing would follow pages without end. */
  private Mono<List<McpSchema.Tool>> listTools() {
    return client
        .listTools(McpSchema.FIRST_PAGE)
        .expand(page ->
            requireNonNullElse(page.nextCursor(), "").isEmpty()
                ? Mono.empty()
                : client.listTools(page.nextCursor()))
        .flatMapIterable(McpSchema.ListToolsResult::tools)
        .take(MOST_TOOLS + 1)
        .collectList();
  }

  McpSchema.CallToolResult call(
      String tool, Map<String, Object> arguments, Cancellation cancellation) throws IOException {
    if (hasEnded()) {
      throw new IOException("The server is gone until the next task, as " + ended.join());
    }
    return await(
        client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(arguments).build()),
        spec.timeout(),
        cancellation);
  }

  /** A server that is given up on is ended, or it might go on changing files unrecorded. */
  private <T> T await(Mono<T> asked, Duration limit, Cancellation cancellation) throws IOException {
    CompletableFuture<@Nullable T> answer = asked.single().toFuture();
    try (var _ = cancellation.onCancel(() -> ended.complete("the run was cancelled"))) {
      CompletableFuture.anyOf(answer, ended).get(limit.toMillis(), TimeUnit.MILLISECONDS);
      if (answer.isDone()) {
        return requireNonNull(answer.get());
      }
    } catch (ExecutionException e) {
      throw new IOException(explain(e), e);
    } catch (TimeoutException _) {
      ended.complete("it gave no answer in " + limit.toSeconds() + " s");
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    close();
    cancellation.check();
    throw new IOException(ended.join());
  }

  private static String explain(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null && !(cause instanceof ConnectException)) {
      cause = cause.getCause();
    }
    return cause instanceof ConnectException
        ? "nothing answers at its url"
        : Conversation.clip(
            requireNonNullElse(cause.getMessage(), cause.toString())
                .replaceFirst("(?is)<(!doctype|html).*", "a web page; check its url"),
            1000);
  }

  void close() {
    ended.complete("it was closed");
    if (!isClosed.getAndSet(true)) {
      Mono.defer(client::closeGracefully).timeout(TO_LEAVE).onErrorComplete().block();
      process.ifPresent(ServerProcess::end);
    }
  }
}
