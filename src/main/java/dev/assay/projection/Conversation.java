package dev.assay.projection;

import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.ImagesDropped;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonSteered;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.Said;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.Usage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the model is sent. It only ever grows at its end, so a provider can cache the rest. */
public final class Conversation {
  /** The most characters of one result that the model sees. */
  public static final int LONGEST_RESULT = 40_000;

  private static final int CHARACTERS_PER_TOKEN = 4;

  private final List<Message> messages = new ArrayList<>();
  private final Set<String> callIds = new HashSet<>();
  private final List<ImageAttached> images = new ArrayList<>();
  private List<Said> history = List.of();
  private String task = "";
  private long tokensInWindow;
  private long tokensSpent;

  public void accept(Entry entry) {
    Event event = entry.event();
    if (event instanceof RunStarted run) {
      task = run.task();
    } else if (event instanceof PromptSet prompt) {
      add(new Message.Instructions(prompt.text()), prompt.text());
      history.forEach(this::recall);
      fromPerson(task);
    } else if (event instanceof HistoryCarried carried) {
      history = carried.messages();
    } else if (event instanceof ImageAttached image) {
      images.add(image);
    } else if (event instanceof ImagesDropped) {
      messages.replaceAll(
          message ->
              message instanceof Message.User user && !user.images().isEmpty()
                  ? new Message.User(
                      user.text() + "\n[An image was attached, which you cannot be shown.]")
                  : message);
    } else if (event instanceof PersonSteered steer) {
      fromPerson(steer.text());
    } else if (event instanceof FeedbackSent feedback) {
      add(new Message.User(feedback.text()), feedback.text());
    } else if (event instanceof ModelReplied reply) {
      replied(reply);
    } else if (event instanceof ToolDenied denied) {
      result(denied.call(), "[record " + entry.seq() + " denied]\n" + denied.reason());
    } else if (event instanceof ToolFinished done) {
      String state =
          done.exitCode() != null ? " exit_code=" + done.exitCode() : done.ok() ? "" : " failed";
      result(
          done.call(),
          "[record " + entry.seq() + state + "]\n" + clip(done.output(), LONGEST_RESULT));
    }
  }

  private void fromPerson(String text) {
    add(new Message.User(text, List.copyOf(images)), text);
    images.clear();
  }

  private void recall(Said said) {
    ModelReplied reply = said.reply();
    String call = said.call();
    if (reply != null) {
      reply.calls().forEach(each -> callIds.add(each.id()));
      add(new Message.Assistant(reply), reply.text());
    } else {
      add(
          call == null ? new Message.User(said.text()) : new Message.Result(call, said.text()),
          said.text());
    }
  }

  /**
   * All but the instructions, for the next run. Its records are numbered anew, so these cannot be
   * cited.
   */
  public List<Said> said() {
    return messages.stream()
        .flatMap(
            message ->
                switch (message) {
                  case Message.Instructions _ -> Stream.<Said>empty();
                  case Message.User user -> Stream.of(new Said(user.text(), null, null));
                  case Message.Assistant(ModelReplied reply) ->
                      Stream.of(new Said("", null, reply));
                  case Message.Result(String call, String text) ->
                      Stream.of(
                          new Said(
                              text.replaceFirst("^\\[record \\d+", "[earlier task"), call, null));
                })
        .toList();
  }

  public boolean hasImages() {
    return messages.stream()
        .anyMatch(message -> message instanceof Message.User user && !user.images().isEmpty());
  }

  private void replied(ModelReplied reply) {
    reply.calls().forEach(call -> callIds.add(call.id()));
    add(
        new Message.Assistant(reply),
        reply.text() + reply.calls().stream().map(Call::arguments).collect(joining()));
    Usage usage = reply.usage();
    if (usage != null) {
      tokensInWindow = usage.input() + usage.output();
    }
    tokensSpent += tokensInWindow;
  }

  private void result(String call, String text) {
    add(new Message.Result(call, text), text);
  }

  private void add(Message message, String text) {
    messages.add(message);
    tokensInWindow += text.length() / CHARACTERS_PER_TOKEN;
  }

  /** The head and tail of a long text, and how much lies between them. */
  public static String clip(String text, int longest) {
    if (text.length() <= longest) {
      return text;
    }
    int headEnd = whole(text, longest / 2);
    int tailStart = whole(text, text.length() - longest / 2);
    return text.substring(0, headEnd)
        + "\n["
        + (tailStart - headEnd)
        + " characters left out]\n"
        + text.substring(tailStart);
  }

  private static int whole(String text, int index) {
    return Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
  }

  public List<Message> messages() {
    return List.copyOf(messages);
  }

  public boolean hasCall(String id) {
    return callIds.contains(id);
  }

  /**
   * The size of the next request: the provider's last count, and an estimate of what came since.
   */
  public long tokensInWindow() {
    return tokensInWindow;
  }

  /** Tokens sent and received, estimated where the provider did not say, so that budgets hold. */
  public long tokensSpent() {
    return tokensSpent;
  }
}
