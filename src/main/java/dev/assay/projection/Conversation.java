package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.GoalSet;
import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.ledger.Event.HookRan;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.ImagesDropped;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.PersonSteered;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.ReasoningDropped;
import dev.assay.ledger.Event.ResultDropped;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.Said;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Topic;
import dev.assay.ledger.Usage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What the model is sent. Between compactions it only grows at its end, so a provider can cache the
 * rest.
 */
public final class Conversation {
  /** The most characters of one result that the model sees. */
  public static final int LONGEST_RESULT = 40_000;

  private static final int CHARACTERS_PER_TOKEN = 4;
  private static final String GOAL =
      "\n\nThis is a goal: keep working, over as many rounds as it takes, until all of it is met.";

  private final List<Message> messages = new ArrayList<>();
  private final Set<String> callIds = new HashSet<>();
  private final List<ImageAttached> images = new ArrayList<>();
  private final List<String> requests = new ArrayList<>();
  private final List<String> context = new ArrayList<>();
  private List<Said> history = List.of();
  private String task = "";
  private String summary = "";
  private String question = "";
  // The latest answer, which a hook may yet withhold, until its call has a result.
  private String answered = "";
  private int earlierRequests;
  private long estimated;
  private long counted;
  private long tokensSpent;

  public void accept(Entry entry) {
    switch (entry.event()) {
      case RunStarted run ->
          task =
              run.kind() == RunKind.GOAL
                  ? run.task() + GOAL
                  : run.kind() == RunKind.TASK ? run.task() : "";
      case HistoryCarried carried -> {
        history = carried.messages();
        summary = carried.summary();
        requests.addAll(carried.requests());
        earlierRequests = requests.size();
      }
      case PromptSet prompt -> {
        add(new Message.Instructions(prompt.text()));
        history.forEach(this::recall);
        history = List.of();
        fromPerson(task);
      }

      case GoalSet goal -> fromPerson("The goal is now: " + goal.objective());
      case ImageAttached image -> images.add(image);
      case ImagesDropped _ ->
          rewrite(message ->
              message instanceof Message.User user && !user.images().isEmpty()
                  ? new Message.User(
                      user.text() + "\n[An image was attached, which you cannot be shown.]")
                  : message);
      case ReasoningDropped _ ->
          rewrite(message ->
              message instanceof Message.Assistant(ModelReplied reply)
                  ? new Message.Assistant(reply.unsigned())
                  : message);
      case ResultDropped dropped ->
          rewrite(message ->
              message instanceof Message.Result(String call, String text)
                      && call.equals(dropped.call())
                  ? new Message.Result(
                      call,
                      text.lines().findFirst().orElse("")
                          + "\n"
                          + "[This result was too large to send. read_output gives it in"
                          + " pieces; set a small limit.]")
                  : message);
      case HistoryCompacted compacted -> {
        summary = compacted.summary();
        messages.subList(1, messages.size() - compacted.kept()).clear();
        messages.add(1, new Message.User(compacted.text()));
        rewrite(message -> message);
      }
      case PersonSteered steer -> fromPerson(steer.text());
      case PersonAsked asked -> question = asked.approval() ? "" : asked.question();
      case PersonAnswered answer
          when entry.by() == Provenance.PERSON && !answer.text().isEmpty() -> {
        answered =
            (question.isEmpty() ? "Refusing a call" : "Asked \"" + question + "\"")
                + ": "
                + answer.text();
        requests.add(answered);
      }
      case HookRan hook when !hook.ok() && hook.moment().equals("prompt") ->
          requests.remove(answered);
      case FeedbackSent feedback -> add(new Message.User(feedback.text()));
      case ModelReplied reply -> replied(reply);
      case ToolDenied denied ->
          add(
              new Message.Result(
                  denied.call(), "[record " + entry.seq() + " denied]\n" + denied.reason()));
      case ToolFinished done -> add(new Message.Result(done.call(), result(entry.seq(), done)));
      case ContextGiven given when given.topic() == Topic.COMMAND -> task += "\n\n" + given.text();
      case ContextGiven given -> context.add("[From the harness] " + given.text());
      default -> {}
    }
    // Nothing may come between a call and its result.
    if (!context.isEmpty() && !messages.isEmpty() && unanswered().isEmpty()) {
      addContext();
    }
  }

  private void addContext() {
    String text = String.join("\n\n", context);
    context.clear();
    if (messages.getLast() instanceof Message.User last) {
      messages.set(
          messages.size() - 1, new Message.User(last.text() + "\n\n" + text, last.images()));
      count(new Message.User(text));
    } else {
      add(new Message.User(text));
    }
  }

  private static String result(int record, ToolFinished done) {
    String state =
        done.exitCode() != null ? " exit_code=" + done.exitCode() : done.ok() ? "" : " failed";
    return "[record "
        + record
        + state
        + "]\n"
        + clip(
            done.output(),
            LONGEST_RESULT,
            "; read_output has them from offset " + LONGEST_RESULT / 2);
  }

  private void fromPerson(String text) {
    if (!text.isEmpty()) {
      requests.add(text);
      add(new Message.User(text, List.copyOf(images)));
      images.clear();
    }
  }

  private void recall(Said said) {
    ModelReplied reply = said.reply();
    String call = said.call();
    add(
        reply != null
            ? new Message.Assistant(reply)
            : call == null ? new Message.User(said.text()) : new Message.Result(call, said.text()));
  }

  private void replied(ModelReplied reply) {
    add(new Message.Assistant(reply));
    Usage usage = reply.usage();
    counted = usage == null ? counted : usage.input() + usage.output();
    tokensSpent += counted;
  }

  private void add(Message message) {
    answered = "";
    messages.add(message);
    if (message instanceof Message.Assistant(ModelReplied reply)) {
      reply.calls().forEach(call -> callIds.add(call.id()));
    }
    count(message);
  }

  private void count(Message message) {
    long tokens = tokensOf(List.of(message));
    estimated += tokens;
    counted += tokens;
  }

  private void rewrite(UnaryOperator<Message> change) {
    List<Message> changed = messages.stream().map(change).toList();
    messages.clear();
    callIds.clear();
    estimated = 0;
    counted = 0;
    changed.forEach(this::add);
  }

  /** An estimate, for what no provider has counted. */
  public static long tokensOf(List<Message> messages) {
    long characters = 0;
    for (Message message : messages) {
      characters +=
          switch (message) {
            case Message.Instructions(String text) -> text.length();
            case Message.User user -> user.text().length();
            case Message.Result result -> result.text().length();
            case Message.Assistant(ModelReplied reply) ->
                reply.text().length()
                    + reply.calls().stream().mapToInt(call -> call.arguments().length()).sum();
          };
    }
    return characters / CHARACTERS_PER_TOKEN;
  }

  /**
   * All but the instructions, for the next run. They stay as they were sent, so that the provider's
   * cache holds.
   */
  public List<Said> said() {
    return messages.stream()
        .flatMap(message ->
            switch (message) {
              case Message.Instructions _ -> Stream.<Said>empty();
              case Message.User user -> Stream.of(new Said(user.text(), null, null));
              case Message.Assistant(ModelReplied reply) -> Stream.of(new Said("", null, reply));
              case Message.Result(String call, String text) ->
                  Stream.of(new Said(text, call, null));
            })
        .toList();
  }

  public boolean hasReasoning() {
    return messages.stream()
        .anyMatch(message ->
            message instanceof Message.Assistant(ModelReplied reply) && reply.origin() != null);
  }

  public boolean hasImages() {
    return messages.stream()
        .anyMatch(message -> message instanceof Message.User user && !user.images().isEmpty());
  }

  /** The head and tail of a long text, and how much lies between them. */
  public static String clip(String text, int longest) {
    return clip(text, longest, "");
  }

  private static String clip(String text, int longest, String advice) {
    if (text.length() <= longest) {
      return text;
    }
    int headEnd = whole(text, longest / 2);
    int tailStart = whole(text, text.length() - longest / 2);
    return text.substring(0, headEnd)
        + "\n["
        + (tailStart - headEnd)
        + " characters left out"
        + advice
        + "]\n"
        + text.substring(tailStart);
  }

  private static int whole(String text, int index) {
    return Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
  }

  public List<Message> messages() {
    return List.copyOf(messages);
  }

  /** The model's reply, if that is the last message. */
  public Optional<ModelReplied> lastWord() {
    return !messages.isEmpty()
            && messages.getLast() instanceof Message.Assistant(ModelReplied reply)
        ? Optional.of(reply)
        : Optional.empty();
  }

  /** The calls of the last reply that have no result. */
  public List<Call> unanswered() {
    Set<String> finished = new HashSet<>();
    for (Message message : messages.reversed()) {
      if (message instanceof Message.Result result) {
        finished.add(result.call());
      } else if (message instanceof Message.Assistant(ModelReplied reply)) {
        return reply.calls().stream().filter(call -> !finished.contains(call.id())).toList();
      }
    }
    return List.of();
  }

  /** All that the person has asked for and answered in the session, oldest first. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  /** How many of {@link #requests} belong to earlier runs. */
  public int earlierRequests() {
    return earlierRequests;
  }

  /** What stands for the messages that compaction took away; empty if none were. */
  public String summary() {
    return summary;
  }

  /** Whether the model has been told this, and compaction has not taken it away. */
  public boolean holds(String text) {
    return messages.stream()
        .anyMatch(message -> message instanceof Message.User user && user.text().contains(text));
  }

  public boolean hasCall(String id) {
    return callIds.contains(id);
  }

  /**
   * The size of the next request. A server that cuts what it is sent counts too few, so the
   * estimate is a floor.
   */
  public long tokensInWindow() {
    return Math.max(counted, estimated);
  }

  /** Tokens sent and received, estimated where the provider did not say, so that budgets hold. */
  public long tokensSpent() {
    return tokensSpent;
  }
}
