package dev.assay.tool.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.exec.BoundedLines;
import dev.assay.exec.Programs;
import dev.assay.projection.Conversation;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * A server on the standard streams of a process. The SDK's own transport keeps its process to
 * itself, so it can neither end what that started nor say why it died.
 */
final class ServerProcess implements McpClientTransport {
  static final int LONGEST_MESSAGE = 16 << 20;
  private static final int LONGEST_COMPLAINT = 300;
  private static final int MOST_COMPLAINTS = 6;
  private static final Duration TO_FINISH = Duration.ofMillis(300);

  private final Programs programs;
  private final McpJsonMapper json;
  private final Process process;
  private final CompletableFuture<String> ended;
  private final Queue<String> complaints = new ConcurrentLinkedQueue<>();

  /** Starts it. {@code ended} is completed, with its last words, once it can answer no more. */
  ServerProcess(
      ServerSpec spec,
      Programs programs,
      Path root,
      McpJsonMapper json,
      CompletableFuture<String> ended)
      throws IOException {
    this.programs = programs;
    this.json = json;
    this.ended = ended;
    String program = spec.command().getFirst();
    if (!spec.variables().containsKey("PATH") && !programs.canStart(program, root)) {
      throw new IOException(program + " is not installed");
    }
    ProcessBuilder builder =
        programs
            .builder(
                Stream.concat(programs.withNoTerminal().stream(), spec.command().stream()).toList())
            .directory(root.toFile());
    builder.environment().putAll(spec.variables());
    this.process = builder.start();
    read(process.getErrorStream(), LONGEST_COMPLAINT, (line, _) -> complain(line));
    // The wait lets its last answer and its last complaint be read.
    var _ =
        process
            .onExit()
            .thenRunAsync(
                () ->
                    ended.complete(
                        "it ended"
                            + (complaints.isEmpty() ? "" : ": " + String.join(" / ", complaints))),
                CompletableFuture.delayedExecutor(TO_FINISH.toMillis(), TimeUnit.MILLISECONDS));
  }

  private static void read(InputStream in, int longest, BoundedLines.Taker taker) {
    Thread.ofPlatform()
        .name("server")
        .daemon()
        .start(() -> {
          try (in) {
            BoundedLines.read(in, longest, taker);
          } catch (IOException _) {
            // It has gone, which its exit tells.
          }
        });
  }

  private void complain(String line) {
    if (!line.isBlank() && !line.strip().startsWith("at ")) {
      complaints.add(line.strip());
      if (complaints.size() > MOST_COMPLAINTS) {
        complaints.poll();
      }
    }
  }

  @Override
  public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
    read(
        process.getInputStream(),
        LONGEST_MESSAGE,
        (line, isCut) -> {
          try {
            if (isCut) {
              ended.complete("it sent a message of over 16 MiB");
            } else {
              var _ =
                  handler
                      .apply(Mono.just(McpSchema.deserializeJsonRpcMessage(json, line)))
                      .onErrorComplete()
                      .subscribe();
            }
          } catch (IOException | RuntimeException _) {
            // Many servers print a greeting where only messages belong.
            complain(Conversation.clip(line, LONGEST_COMPLAINT));
          }
        });
    return Mono.empty();
  }

  /** On another thread, as a server that reads nothing would hold up the write. */
  @Override
  public Mono<Void> sendMessage(JSONRPCMessage message) {
    return Mono.<Void>fromRunnable(() -> write(message)).subscribeOn(Schedulers.boundedElastic());
  }

  private synchronized void write(JSONRPCMessage message) {
    try {
      process.getOutputStream().write((json.writeValueAsString(message) + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException _) {
      // It has gone, which its exit tells.
    }
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return json.convertValue(data, type);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  /**
   * Asks it to end, and then ends it with all that it started. Its group holds what has lost its
   * parent.
   */
  void end() {
    List<ProcessHandle> below = process.descendants().toList();
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, TO_FINISH.toMillis(), TimeUnit.MILLISECONDS).join();
    Programs.end(process.toHandle());
    below.forEach(Programs::end);
    try {
      Programs.run(
          programs.builder(List.of("bash", "-c", "kill -KILL -- -" + process.pid())),
          new byte[0],
          Duration.ofSeconds(5));
    } catch (IOException e) {
      LoggerFactory.getLogger(ServerProcess.class)
          .warn("A server's process group could not be ended", e);
    }
  }
}
