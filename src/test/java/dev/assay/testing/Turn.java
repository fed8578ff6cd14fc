package dev.assay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Jsons;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** One response of the scripted model server. */
public record Turn(int status, Map<String, String> headers, String body, Runnable before) {
  public static Turn say(String text) {
    return deltas("stop", Jsons.object().put("content", text).toString());
  }

  public static Turn done() {
    return say("All tests pass.");
  }

  public static Turn bash(String command) {
    return call("bash", Map.of("command", command));
  }

  public static Turn read(String path) {
    return call("read_file", Map.of("path", path));
  }

  public static Turn write(String path, String content) {
    return call("write_file", Map.of("path", path, "content", content));
  }

  public static Turn edit(String path, String old, String replacement) {
    return call("edit_file", Map.of("path", path, "old_string", old, "new_string", replacement));
  }

  public static Turn patch(String patch) {
    return call("apply_patch", Map.of("patch", patch));
  }

  public static Turn plan(String step, String status) {
    return call("todo_write", Map.of("todos", List.of(Map.of("content", step, "status", status))));
  }

  public static Turn call(String tool, Map<String, ?> arguments) {
    return deltas("tool_calls", callDelta(0, "", tool, new String(Jsons.bytes(arguments), UTF_8)));
  }

  public static String callDelta(int index, String id, String tool, String arguments) {
    ObjectNode delta = Jsons.object();
    delta
        .putArray("tool_calls")
        .addObject()
        .put("index", index)
        .put("id", id)
        .putObject("function")
        .put("name", tool)
        .put("arguments", arguments);
    return delta.toString();
  }

  /** A whole stream of these deltas, with a finish reason and a count of tokens. */
  public static Turn deltas(String finish, String... deltas) {
    return stream(
        Arrays.stream(deltas)
                .map(delta -> "data: {\"choices\":[{\"delta\":" + delta + "}]}\n\n")
                .collect(joining())
            + "data: {\"choices\":[{\"delta\":{},\"finish_reason\":\""
            + finish
            + "\"}],\"usage\":{\"prompt_tokens\":100,\"completion_tokens\":10}}\n\n"
            + "data: [DONE]\n\n");
  }

  /** The same Chat Completions response, with other fields in its usage. */
  public Turn using(String fields) {
    return new Turn(
        status,
        headers,
        body.replace("\"prompt_tokens\":100,\"completion_tokens\":10", fields),
        before);
  }

  public Turn withHeader(String name, String value) {
    return new Turn(status, Map.of(name, value), body, before);
  }

  public static Turn stream(String body) {
    return http(200, body);
  }

  public static Turn http(int status, String body) {
    return new Turn(status, Map.of(), body, () -> {});
  }

  /** The same response, given once {@code action} has returned. */
  public Turn after(Runnable action) {
    return new Turn(status, headers, body, action);
  }
}
