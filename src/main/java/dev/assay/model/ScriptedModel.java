package dev.assay.model;

import dev.assay.config.Table;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.projection.Message;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives the replies of a script in order, whatever it is told. Its name says that it is scripted.
 */
public final class ScriptedModel implements Model {
  private static final Pattern RECORD = Pattern.compile("\\[record (\\d+)");

  private final String name;
  private final Iterator<Table> replies;
  private final Duration pause;

  /** Each of the script's {@code replies} has a {@code text}, and may have {@code calls}. */
  public ScriptedModel(String name, Table script, Duration pauseAfterWord) {
    this.name = name;
    this.replies = script.tables("replies").iterator();
    this.pause = pauseAfterWord;
  }

  @Override
  public String name() {
    return "scripted:" + name;
  }

  @Override
  public ModelReplied reply(
      List<Message> messages,
      List<ToolSpec> tools,
      Consumer<String> watcher,
      Cancellation cancellation) {
    if (!replies.hasNext()) {
      return new ModelReplied("Blocked: the script has ended.", List.of());
    }
    Table reply = replies.next();
    for (String word : reply.text("text").split(" ", -1)) {
      watcher.accept(word + " ");
      cancellation.sleep(pause);
    }
    List<Call> calls =
        reply.tables("calls").stream()
            .map(call ->
                new Call(
                    "",
                    call.text("tool"),
                    call.table("with")
                        .node()
                        .toString()
                        .replace("\"{last record}\"", lastRecord(messages)),
                    null))
            .toList();
    return new ModelReplied(reply.text("text"), calls);
  }

  private static String lastRecord(List<Message> messages) {
    Matcher number =
        RECORD.matcher(messages.getLast() instanceof Message.Result result ? result.text() : "");
    return number.lookingAt() ? number.group(1) : "0";
  }
}
