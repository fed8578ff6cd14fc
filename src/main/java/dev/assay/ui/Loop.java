package dev.assay.ui;

import dev.assay.command.Commands;
import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Stop;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Conclusion;
import dev.assay.session.Feed;
import dev.assay.session.Request;
import dev.assay.session.Update;
import dev.assay.ui.keys.GlobalAction;
import dev.assay.ui.keys.Key;
import dev.assay.ui.keys.KeyReader;
import dev.assay.ui.voice.Voice;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The UI thread: folds updates, gives keys to the reducer, and has a presenter show the result. */
final class Loop {
  /** A question is held back until the keys have rested this long, so none in flight answers it. */
  private static final Duration REST = Duration.ofMillis(400);

  private static final Duration BETWEEN_FRAMES = Duration.ofMillis(50);
  private static final Duration LONGEST_TURN = Duration.ofMillis(33);
  private static final Duration TICK = Duration.ofSeconds(1);

  private sealed interface Input {}

  private record Pressed(Optional<Key> key, Instant at) implements Input {}

  private record Local(Update update) implements Input {}

  private enum Signal implements Input {
    WOKEN,
    SUSPENDED
  }

  private final Preferences preferences;
  private final Desktop desktop;
  private final Recall recall;
  private final Presenter.Opener screen;
  private final Typesetter type;
  private final BlockingQueue<Input> inputs = new LinkedBlockingQueue<>();
  private final Voice voice;
  private Look look;
  private final Device device;
  private final Feed feed;
  private final Transcript transcript;
  private final Backlog unseen;
  private final KeyReader reader;
  private final Semaphore mayRead = new Semaphore(1);
  private final AtomicBoolean woken = new AtomicBoolean();
  private Presenter presenter;
  private UiState state;
  private String progress = "";
  private Instant lastKey = Instant.EPOCH;
  private Instant lastFrame = Instant.EPOCH;
  private Instant lastQuestion = Instant.EPOCH;

  private boolean isBehind = true;
  private boolean hasHeard;
  private boolean open = true;

  Loop(Interactive parts, Device device, Feed feed, Transcript transcript, Deque<Update> unseen)
      throws IOException {
    this.preferences = parts.preferences();
    this.recall = parts.recall();
    this.screen = parts.screen();
    this.desktop = new Desktop(parts.programs());
    this.type = new Typesetter(parts.ruler());
    this.look = Look.of(preferences);
    this.voice = new Voice(preferences, parts.programs(), update -> inputs.add(new Local(update)));
    this.device = device;
    this.feed = feed;
    this.transcript = transcript;
    this.unseen = new Backlog(feed, unseen);
    this.reader = new KeyReader(device.in());
    this.state = UiState.start(feed.kind());
    this.presenter = present();
  }

  private Presenter present() throws IOException {
    return look.isSpoken() ? new Narrator(device, type.ruler()) : screen.open(device, look);
  }

  /** Returns whether anything is left to be printed. */
  boolean run() throws IOException, InterruptedException {
    Runnable wake =
        () -> {
          if (!woken.getAndSet(true)) {
            inputs.add(Signal.WOKEN);
          }
        };
    feed.onUpdate(wake);
    device.listen(wake, () -> inputs.add(Signal.SUSPENDED));
    confirmMode();
    if (feed.kind() == Feed.Kind.SESSION) {
      hear(
          new Update.Told(
              Page.note(
                  "welcome",
                  "Type a task. / lists the commands, and /walkthrough explains how a task is"
                      + " judged.")));
    }
    Thread keys = Thread.ofPlatform().name("keys").daemon().start(this::readKeys);
    try {
      for (Input input = Signal.WOKEN;
          open;
          input = open ? inputs.poll(patience().toMillis(), TimeUnit.MILLISECONDS) : null) {
        take(input);
      }
    } finally {
      keys.interrupt();
      voice.close();
    }
    presenter.close();
    return !(look.isSpoken() && transcript.conclusion().isPresent())
        && (feed.kind() != Feed.Kind.PAST || transcript.conclusion().isPresent());
  }

  private void confirmMode() throws IOException {
    if (presenter instanceof Narrator narrator
        && preferences.settings().isOn(Setting.SCREEN_READER)) {
      narrator.say(
          Spoken.CONFIRMATION + " F1 says what is happening, and Shift+F12 lists the F-keys.");
    }
  }

  /** One key at a time, so that no read is left waiting when a key hands the terminal over. */
  private void readKeys() {
    try {
      while (true) {
        mayRead.acquire();
        inputs.add(new Pressed(Optional.of(reader.next()), Instant.now()));
      }
    } catch (IOException | InterruptedException _) {
      inputs.add(new Pressed(Optional.empty(), Instant.now()));
    }
  }

  private Duration patience() {
    return isBehind
        ? (feed.kind() == Feed.Kind.PAST ? Duration.ZERO : BETWEEN_FRAMES)
        : transcript.isRunning() && !look.isSpoken() ? TICK : Duration.ofDays(1);
  }

  private void take(@Nullable Input input) throws IOException {
    switch (input) {
      case Pressed(Optional<Key> key, Instant at) -> {
        lastKey = at;
        Key pressed = key.orElseThrow(EOFException::new);
        boolean isText = scene().isComposing(state) || !pressed.is(Key.BURST);
        for (Key each : isText ? List.of(pressed) : KeyReader.keysOf(pressed)) {
          if (open) {
            press(each, at);
          }
        }
        if (open) {
          mayRead.release();
        }
      }
      case Local(Update update) -> hear(update);
      case Signal signal when signal == Signal.SUSPENDED -> handOver(device::suspend);
      case Signal _ -> woken.set(false);
      case null -> {}
    }
    boolean hasMore = catchUp();
    // Keys are answered at once, and sooner for leaving a stream of text to the frame rate.
    boolean isTooSoon = Instant.now().isBefore(lastFrame.plus(BETWEEN_FRAMES));
    isBehind = hasMore || isTooSoon;
    if (open && (!isTooSoon || input instanceof Pressed)) {
      if (!state.is(UiState.Switch.FROZEN) && (!isTooSoon || hasHeard)) {
        progress = look.isSpoken() ? "" : feed.progress();
        lastFrame = Instant.now();
        hasHeard = false;
      }
      presenter.show(state, scene());
    }
  }

  private void press(Key key, Instant at) throws IOException {
    UiState before = state.withNotice("");
    Step step = Reducer.press(state, scene(), key);
    state = step.state();
    switch (step.intent().orElse(null)) {
      case Step.Send(Request.Answer _) when at.isBefore(lastQuestion) -> {}
      case Step.Send(Request request) -> send(request);
      case Step.Say(Page page) -> {
        // What is read out is not kept among the actions, where it would only be in the way.
        if (look.isSpoken()) {
          presenter.heard(new Update.Told(page), scene());
        } else {
          hear(new Update.Told(page));
        }
        voice.say(Spoken.of(page.rows()));
        state =
            look.isSpoken() || page.rows().size() > 1
                ? state
                : state.withNotice(Spoken.of(page.rows()));
      }
      case Step.Open(Path path) -> state = state.withNotice(desktop.open(path));
      case Step.Copy(String text) -> state = state.withNotice(desktop.copy(text, device));
      case Step.Sound(GlobalAction action) -> state = state.withNotice(voice.act(action));
      case Step.HandOver what -> handOver(what);
      case null -> {}
    }
    presenter.pressed(before, state, scene());
  }

  private void send(Request request) throws IOException {
    if (request instanceof Request.Submit(String text)) {
      recall.add(text);
      transcript.await(Commands.parse(text).isEmpty() && !transcript.isRunning());
      state =
          look.isSpoken() && transcript.isRunning() && Commands.parse(text).isEmpty()
              ? state.withNotice("Queued.")
              : state;
    }
    if (request instanceof Request.Submit || request instanceof Request.Answer) {
      presenter.sent();
    }
    if (request instanceof Request.Configure(Setting setting, String value)
        && feed.kind() == Feed.Kind.PAST) {
      preferences.set(setting, value);
      hear(new Update.Reconfigured());
    }
    feed.send(request);
  }

  private void handOver(Step.HandOver what) throws IOException {
    switch (what) {
      case LEAVE -> open = false;
      case SUSPEND -> handOver(device::suspend);
      case EDITOR ->
          handOver(() -> {
            Draft draft = state.composer().draft();
            state =
                desktop
                    .edit(draft.text())
                    .map(text -> state.withComposer(Composer.of(draft.replacedBy(text))))
                    .orElseGet(() ->
                        state.withNotice(
                            "The editor failed or left over 4 MiB, so the draft is as it"
                                + " was. $EDITOR names it."));
          });
    }
  }

  private void handOver(Runnable meanwhile) throws IOException {
    presenter.close();
    device.release();
    meanwhile.run();
    device.acquire();
    presenter = present();
  }

  /** Takes updates until keys are due a turn, and returns whether more could be shown. */
  private boolean catchUp() throws IOException {
    Instant until = Instant.now().plus(LONGEST_TURN);
    while (open && Instant.now().isBefore(until)) {
      boolean hasNews = unseen.gather();
      boolean isHeld = unseen.startsWithAQuestion() && Instant.now().isBefore(lastKey.plus(REST));
      Optional<Update> next =
          isHeld ? Optional.empty() : unseen.next(state.is(UiState.Switch.FROZEN));
      if (next.isPresent()) {
        hear(next.get());
      } else if (!hasNews) {
        return isHeld;
      }
    }
    return true;
  }

  private void hear(Update update) throws IOException {
    hasHeard = true;
    transcript.accept(update);
    UiState before = state;
    state = Reducer.heard(state, scene(), update);
    presenter.heard(update, scene(transcript));
    if (update instanceof Update.Wanted || !state.notice().equals(before.notice())) {
      presenter.pressed(before.withFocus(state.focus()), state, scene());
    }
    switch (update) {
      case Update.Recorded(Entry entry) when feed.kind() != Feed.Kind.PAST -> {
        lastQuestion = unseen.isQuestion(update) ? Instant.now() : lastQuestion;
        if (unseen.isQuestion(update)) {
          alert(transcript.asking().orElseThrow().rows(true));
        }
        if (entry.event() instanceof ModelReplied reply && !reply.text().isBlank()) {
          voice.say(Markdown.spoken(reply.text()));
        }
      }
      case Update.Finished(Conclusion ended) when feed.kind() != Feed.Kind.PAST -> finish(ended);
      case Update.Wanted(Update.View view)
          when view == Update.View.EVIDENCE || view == Update.View.WORKERS ->
          hear(new Update.Told(Documents.wanted(view, transcript).getFirst()));
      case Update.Wanted(Update.View view) when view == Update.View.VOICE_TEST ->
          hear(new Update.Told(voice.test()));
      case Update.Reconfigured _ -> restyle();
      case Update.Closed _ ->
          open =
              (feed.kind() == Feed.Kind.PAST && transcript.records().isPresent())
                  || (feed.kind() == Feed.Kind.TASK
                      && !look.isSpoken()
                      && transcript
                          .conclusion()
                          .filter(ended -> ended.end().stop() != Stop.CANCELLED)
                          .isPresent());
      default -> {}
    }
  }

  private void finish(Conclusion ended) throws IOException {
    List<Row> outcome =
        transcript.isOwnCommand() ? List.of() : Evidence.outcome(ended, look.isSpoken());
    if (feed.kind() == Feed.Kind.SESSION) {
      hear(new Update.Told(new Page("", outcome)));
    }
    alert(transcript.isOwnCommand() ? List.of() : Evidence.outcome(ended, true));
  }

  private void alert(List<Row> rows) throws IOException {
    if (look.rings() && !rows.isEmpty()) {
      device.write("\u0007");
    }
    voice.say(Spoken.of(rows));
  }

  private void restyle() throws IOException {
    Look other = Look.of(preferences);
    boolean changesMode = other.isSpoken() != look.isSpoken();
    boolean repaints =
        changesMode
            || (!other.isSpoken()
                && (!other.theme().equals(look.theme()) || other.isAscii() != look.isAscii()));
    look = other;
    if (repaints) {
      if (changesMode && presenter instanceof Narrator narrator) {
        narrator.say("Screen-reader mode is off.");
      }
      presenter.close();
      presenter = present();
      confirmMode();
      presenter.heard(new Update.Prompted(Optional.empty()), scene());
    }
  }

  private Scene scene() {
    return scene(transcript.workers().follow(state.worker()).orElse(transcript));
  }

  private Scene scene(Transcript shown) {
    return new Scene(
        shown,
        feed,
        look,
        type,
        recall::sent,
        preferences,
        progress,
        unseen.size(),
        lastFrame,
        device.size().width(),
        device.size().height());
  }
}
