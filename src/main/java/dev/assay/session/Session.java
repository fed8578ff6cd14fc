package dev.assay.session;

import dev.assay.agent.Goal;
import dev.assay.agent.Steering;
import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.context.Library;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.model.ModelException;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.signal.Assessment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run after another. Its thread takes what the person submits and runs commands, which may call
 * the public methods here; front ends use only the {@link Feed}.
 */
public final class Session implements Feed {
  /** Something for the session thread to do. */
  public interface Step {
    void take(Session session) throws IOException, ModelException, InterruptedException;
  }

  private final Workshop workshop;
  private final Preferences preferences;
  private final Function<String, Optional<Step>> commands;
  private final Optional<Iterator<Step>> script;
  private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();
  private final BlockingQueue<Update> updates = new LinkedBlockingQueue<>();
  private final BlockingQueue<Request.Answer> answers = new LinkedBlockingQueue<>();
  private final List<Records> runs = new ArrayList<>();
  private final CompletableFuture<Optional<Conclusion>> closed = new CompletableFuture<>();
  private Optional<Conclusion> last = Optional.empty();
  private Optional<String> goal = Optional.empty();
  private int conversationStart;
  private volatile Runnable wake = () -> {};
  private volatile @Nullable TaskRun current;
  private volatile boolean closing;
  private volatile boolean cancelled;
  private volatile Cancellation stepping = new Cancellation();
  private int submitted;
  private final Choices<String> files;
  private final Choices<Row> added;
  private final List<String> early = new ArrayList<>();

  /**
   * Makes a session that the person types into, or that ends with its {@code script}.
   *
   * @param commands gives the step for text that is a slash command
   */
  public Session(
      Workshop workshop,
      Preferences preferences,
      Function<String, Optional<Step>> commands,
      Optional<Iterator<Step>> script) {
    this.workshop = workshop;
    this.preferences = preferences;
    this.commands = commands;
    this.script = script;
    this.files = new Choices<>("files", workshop::files, this::post);
    this.added =
        new Choices<>(
            "commands", () -> new Library(workshop.reach(), _ -> {}).commands(), this::post);
  }

  /** Starts the session thread, which begins with {@code first}. */
  public void open(Step first) {
    steps.add(first);
    Thread.ofPlatform().name("session").start(this::serve);
  }

  /**
   * Waits for the end, and returns how the last run came out. A scripted step that failed throws
   * here.
   */
  public Optional<Conclusion> await() throws ExecutionException, InterruptedException {
    return closed.get();
  }

  private void serve() {
    Throwable failure = null;
    try {
      while (current != null || !closing) {
        takeStep();
      }
    } catch (IOException | ModelException | InterruptedException | RuntimeException | Error e) {
      failure = e;
    }
    workshop.close();
    var _ = failure == null ? closed.complete(last) : closed.completeExceptionally(failure);
    post(new Update.Closed());
  }

  private void takeStep() throws IOException, ModelException, InterruptedException {
    if (script.isPresent() && current == null && steps.isEmpty()) {
      closing |= !script.get().hasNext();
      steps.add(closing ? _ -> {} : script.get().next());
    }
    try {
      Step step = steps.take();
      stepping = new Cancellation();
      step.take(this);

    } catch (IOException | ModelException | RuntimeException e) {
      if (script.isPresent()) {
        throw e;
      }
      tell(Page.error(TaskRun.explain(e)));
    }
    if (current == null && script.isEmpty()) {
      post(new Update.Idle(submitted));
    }
  }

  /** Does what a line asks for: a command, a task, or more words for the task that is running. */
  public void enter(String text) throws IOException, ModelException, InterruptedException {
    Optional<Step> command = commands.apply(text);
    TaskRun running = current;
    if (running != null && running.records().last(RunEnded.class).isPresent()) {
      // It looks over to the person, and only its bundle is still being written.
      early.add(text);
    } else if (command.isPresent()) {
      command.get().take(this);
    } else if (running != null && !text.startsWith("!")) {
      requireRoomFor(text);
      running.steering().queue(text);
      post(new Update.Progressed());
    } else {
      try {
        start(text.startsWith("!") ? new Job.Command(text) : new Job.Task(text));
      } catch (IOException | ModelException | UsageException e) {
        post(new Update.Returned(text));
        throw e;
      }
    }
  }

  public void start(Job job) throws IOException, ModelException {
    start(job, _ -> {});
  }

  /** Takes {@code afterwards} once the run has ended, and before anything that is typed then. */
  public void start(Job job, Step afterwards) throws IOException, ModelException {
    requireIdle();
    requireRoomFor(job.text());
    TaskRun run = workshop.prepare(job, conversation());
    current = run;
    noteGoal(run.records());
    if (cancelled || closing) {
      run.cancel();
    }
    run.start(
        this::post,
        conclusion ->
            steps.add(session -> {
              ended(run, conclusion);
              afterwards.take(session);
            }));
  }

  private static void requireRoomFor(String text) {
    if (text.length() > Job.LIMIT.bytes()) {
      throw new UsageException(Job.LIMIT.refusal("The task") + ". Put it in a file, and name that");
    }
  }

  public void requireIdle() {
    if (current != null) {
      throw new UsageException("That has to wait until the task has ended or is cancelled");
    }
  }

  private void ended(TaskRun run, Conclusion conclusion) {
    current = null;
    cancelled = false;
    last = Optional.of(conclusion);

    Assessment.ifBenchmark(run.records()).ifPresent(signals -> tell(signals.page(false)));
    post(new Update.Finished(conclusion));
    // What was meant to steer one task must not start another by itself.
    run.steering().queued().reversed().forEach(text -> post(new Update.Returned(text)));
    early.forEach(text -> steps.add(session -> session.enter(text)));
    early.clear();
    Optional<String> kept = goal;
    remember(run.stored(), run.records(), conclusion);
    // The person may have changed or cleared it while the run ended.
    goal = kept;
  }

  void remember(StoredRun run, Records records, Conclusion conclusion) {
    runs.add(records);
    noteGoal(records);
    workshop.ended(run, records, conclusion);
  }

  private void noteGoal(Records run) {
    if (run.start().kind() == RunKind.GOAL) {
      goal = Optional.of(Goal.objectiveOf(run));
    }
  }

  /** Starts a new conversation. The base stays. */
  public void forget() {
    conversationStart = runs.size();
    goal = Optional.empty();
    post(new Update.Wanted(Update.View.EMPTY));
  }

  /** Lets go of all that has run, as another session takes its place. */
  void leave() {
    runs.clear();
    forget();
    workshop.leave();
  }

  /** The runs that have ended since the conversation began, oldest first. */
  public List<Records> conversation() {
    return List.copyOf(runs.subList(conversationStart, runs.size()));
  }

  /** The objective that was last set, whether or not it is being worked on. */
  public Optional<String> goal() {
    return goal;
  }

  public void setGoal(Optional<String> objective) {
    goal = objective;
  }

  /** The records of the run that is going. */
  public Optional<Records> running() {
    return Optional.ofNullable(current).map(TaskRun::records);
  }

  /** The way to the model, while one is working. */
  public Optional<Steering> steering() {
    return Optional.ofNullable(current)
        .filter(run -> run.records().start().kind().isTheModels())
        .map(TaskRun::steering);
  }

  /** Ends a command's own slow work when the person cancels or leaves. */
  public Cancellation cancellation() {
    return stepping;
  }

  public RunStore store() {
    return new RunStore(preferences.folders());
  }

  public Workshop workshop() {
    return workshop;
  }

  public Preferences preferences() {
    return preferences;
  }

  /** The runs that have ended, oldest first. */
  public List<Records> runs() {
    return List.copyOf(runs);
  }

  public void tell(Page page) {
    post(new Update.Told(page));
  }

  public void post(Update update) {
    updates.add(update);
    wake.run();
  }

  /** Puts a question of yes or no. Anything but a yes is a no. */
  public boolean confirms(String question) throws InterruptedException {
    return ask(new Prompt(question, List.of("no", "yes"), false))
        .filter(answer -> answer.matches("(?i)y(es)?"))
        .isPresent();
  }

  /**
   * Waits for the person's answer, with a number turned into its option; nothing if they decline.
   */
  public Optional<String> ask(Prompt prompt) throws InterruptedException {
    answers.clear();
    if (script.isPresent() || closing) {
      return Optional.empty();
    }
    post(new Update.Prompted(Optional.of(prompt)));
    Request.Answer answer = answers.take();
    post(new Update.Prompted(Optional.empty()));
    int option = answer.text().matches("\\d{1,3}") ? Integer.parseInt(answer.text()) : 0;
    return Optional.of(
            option >= 1 && option <= prompt.options().size()
                ? prompt.options().get(option - 1)
                : answer.text())
        .filter(_ -> answer.agreed());
  }

  @Override
  public void send(Request request) {
    Optional<TaskRun> running = Optional.ofNullable(current);
    switch (request) {
      case Request.Submit(String text) -> {
        cancelled &= running.isPresent();
        steps.add(session -> {
          submitted++;
          session.enter(text);
        });
      }
      case Request.Answer answer when answer.asked() == 0 -> answers.add(answer);
      case Request.Answer answer -> running.ifPresent(run -> run.questions().take(answer));
      case Request.Configure(Setting setting, String value) -> {
        preferences.set(setting, value);
        post(new Update.Reconfigured());
      }
      case Request.Leave leave -> running.ifPresent(run -> run.questions().take(leave));
      case Request.Skip _ -> running.ifPresent(TaskRun::skip);
      case Request.Cancel _ -> cancel();
      case Request.Close _ -> {
        closing = true;
        cancel();
        steps.add(_ -> {});
      }
    }
  }

  /** The flag reaches a run that has been asked for, and is not yet there to be cancelled. */
  private void cancel() {
    cancelled = true;
    stepping.cancel();
    answers.add(new Request.Answer(0, false, false, ""));
    Optional.ofNullable(current).ifPresent(TaskRun::cancel);
  }

  @Override
  public Kind kind() {
    return script.isPresent() ? Kind.TASK : Kind.SESSION;
  }

  @Override
  public Update take() throws InterruptedException {
    return updates.take();
  }

  @Override
  public Optional<Update> poll() {
    return Optional.ofNullable(updates.poll());
  }

  @Override
  public void onUpdate(Runnable action) {
    wake = action;
  }

  @Override
  public String progress() {
    return Optional.ofNullable(current).map(TaskRun::progress).orElse("");
  }

  @Override
  public List<String> queued() {
    return Optional.ofNullable(current).map(run -> run.steering().queued()).orElse(List.of());
  }

  @Override
  public List<String> files() {
    return files.get();
  }

  @Override
  public List<Row> commands() {
    return added.get();
  }
}
