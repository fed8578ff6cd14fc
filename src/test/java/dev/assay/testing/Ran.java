package dev.assay.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.PersonWarned;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Records;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What one command line printed and left, with the requests that the model got. */
public record Ran(int exit, String out, String err, List<JsonNode> requests) {
  public JsonNode result() {
    assertThat(out).as(err).isNotEmpty();
    return Jsons.parse(out.lines().toList().getLast()).orElseThrow();
  }

  public String verdict() {
    return result().path("verdict").asString();
  }

  public String stop() {
    return result().path("stop").asString();
  }

  public String message() {
    return result().path("message").asString();
  }

  /** One reason a line, each after its code. */
  public String reasons() {
    return result()
        .path("reasons")
        .valueStream()
        .map(reason -> reason.path("code").asString() + ": " + reason.path("text").asString())
        .collect(joining("\n"));
  }

  public Path bundle() {
    return Path.of(result().path("bundle").asString());
  }

  public List<Entry> entries() {
    return new Records(((Verification.Intact) Verifier.verify(bundle())).chain()).all().toList();
  }

  public <E extends Event> List<E> events(Class<E> type) {
    return entries().stream().map(Entry::event).filter(type::isInstance).map(type::cast).toList();
  }

  /** All that the model was sent in its last request. */
  public String lastRequest() {
    return sent(requests.size() - 1);
  }

  /** The outputs of the tool calls that ran, in order. */
  public List<String> outputs() {
    return events(ToolFinished.class).stream().map(ToolFinished::output).toList();
  }

  public void assertVerdict(String verdict, String... reasons) {
    assertThat(verdict()).as(reasons()).isEqualTo(verdict);
    Arrays.stream(reasons).forEach(reason -> assertThat(reasons()).contains(reason));
  }

  /** The tools that a request offered. */
  public List<String> tools(int request) {
    return requests
        .get(request)
        .path("tools")
        .valueStream()
        .map(tool -> tool.at("/function/name").asString())
        .toList();
  }

  /** All that the model was sent in a request, tools aside. */
  public String sent(int request) {
    return String.join("\n", requests.get(request).path("messages").findValuesAsString("content"));
  }

  public List<String> denials() {
    return events(ToolDenied.class).stream().map(ToolDenied::reason).toList();
  }

  public List<String> warnings() {
    return events(PersonWarned.class).stream().map(PersonWarned::text).toList();
  }
}
