package dev.assay.model;

import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Setting;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Conversation;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import okio.BufferedSource;
import tools.jackson.databind.JsonNode;

/**
 * Reads a response by the HTML standard's server-sent events, with a limit on each of its two
 * silences.
 */
record EventStream(Duration firstToken, Duration stall) {
  private static final long LONGEST_LINE = 32 << 20;
  private static final int MOST_LINES = 5_000_000;

  /** {@code heard} is told, of each event that is more than a ping, how long the next may take. */
  void read(
      BufferedSource source, Protocol.Assembly assembly, Arriving reply, Consumer<Duration> heard)
      throws IOException, ModelException {
    StringBuilder data = new StringBuilder();
    StringBuilder unframed = new StringBuilder();

    for (int lines = 0; !reply.isOver() && !source.exhausted(); lines++) {
      // Events that add nothing to the reply would pass every other limit for ever.
      if (lines == MOST_LINES) {
        throw new ModelException(
            ModelException.Kind.FINAL, "The model's stream has over 5,000,000 lines");
      }
      String line = line(source);
      if (line.startsWith("data:")) {
        data.append(line, "data:".length(), line.length()).append('\n');
      } else if (!line.isEmpty()
          && !line.startsWith(":")
          && !reply.hasBegun()
          && unframed.length() < LONGEST_LINE) {
        unframed.append(line);
      }
      if (data.length() > LONGEST_LINE) {
        throw new ModelException(
            ModelException.Kind.FINAL, "An event of the model's stream is longer than 32 MiB");
      } else if (data.length() < 16 && data.toString().strip().equals("[DONE]")) {
        reply.close();
      } else if (line.isEmpty() && !data.isEmpty()) {
        if (take(data.toString(), assembly, reply)) {
          heard.accept(allowed(reply));
        }
        data.setLength(0);
      }
    }
    String rest = (data.isEmpty() && !reply.hasBegun() ? unframed : data).toString();
    if (!reply.isOver() && Jsons.parse(rest).isPresent()) {
      take(rest, assembly, reply);
    }
  }

  /** Returns whether the event was more than a sign of life. */
  private static boolean take(String data, Protocol.Assembly assembly, Arriving reply)
      throws ModelException {
    if (data.isBlank()) {
      return false;
    }
    JsonNode event =
        Jsons.parse(data)
            .orElseThrow(() ->
                new ModelException(
                    ModelException.Kind.PASSING,
                    "The model's stream held something that is not JSON: "
                        + Conversation.clip(data, 120)));
    String type = Arriving.string(event, "type");
    if (event.hasNonNull("error") || type.equals("error")) {
      throw Failures.inStream(event);
    }
    assembly.accept(event);
    reply.requireRoom();
    return !type.equals("ping") && !type.equals("keepalive");
  }

  private static String line(BufferedSource source) throws IOException, ModelException {
    if (source.indexOf((byte) '\n', 0, LONGEST_LINE) < 0
        && source.getBuffer().size() >= LONGEST_LINE) {
      throw new ModelException(
          ModelException.Kind.FINAL, "A line of the model's stream is longer than 32 MiB");
    }
    String line = requireNonNullElse(source.readUtf8Line(), "");
    return line.startsWith("\uFEFF") ? line.substring(1) : line;
  }

  private Duration allowed(Arriving reply) {
    return reply.hasBegun() ? stall : firstToken;
  }

  ModelException stalled(Arriving reply) {
    Setting limit = reply.hasBegun() ? Setting.STALL_TIMEOUT_SEC : Setting.FIRST_TOKEN_TIMEOUT_SEC;
    return new ModelException(
        ModelException.Kind.STALLED,
        "The model was silent for "
            + allowed(reply).toSeconds()
            + " s; --"
            + limit.flag()
            + " sets the wait");
  }
}
