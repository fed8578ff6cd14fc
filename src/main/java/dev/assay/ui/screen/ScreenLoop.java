package dev.assay.ui.screen;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.screen.TerminalScreen;
import com.googlecode.lanterna.terminal.Terminal;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Stop;
import dev.assay.projection.RunView;
import dev.assay.session.Conclusion;
import dev.assay.session.Feed;
import dev.assay.session.Request;
import dev.assay.session.Update;
import dev.assay.ui.Desktop;
import dev.assay.ui.Key;
import dev.assay.ui.Keymap;
import dev.assay.ui.Layout;
import dev.assay.ui.Reducer;
import dev.assay.ui.Scene;
import dev.assay.ui.UiState;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The UI thread: folds the run's updates, gives keys to the reducer, and paints when idle. */
final class ScreenLoop {
  /** A question is held back until the keys have rested this long, so none in flight answers it. */
  private static final Duration REST = Duration.ofMillis(400);

  private static final Duration BETWEEN_FRAMES = Duration.ofMillis(33);
  private static final Duration TICK = Duration.ofSeconds(1);

  private sealed interface Input {
    record Heard(Update update) implements Input {}

    record Pressed(Optional<Key> key, Instant at) implements Input {}

    record Resized() implements Input {}
  }

  private final Terminal terminal;
  private final TerminalScreen screen;
  private final Painter painter;
  private final Feed feed;
  private final Keymap keymap;
  private final Desktop desktop;
  private final BlockingQueue<Input> inputs = new LinkedBlockingQueue<>();
  private final Queue<Update> unseen = new ArrayDeque<>();
  private final RunView view = new RunView();
  private UiState state = UiState.START;
  private Optional<Conclusion> conclusion = Optional.empty();
  private String progress = "";
  private Instant lastKey = Instant.EPOCH;
  private Instant lastFrame = Instant.EPOCH;
  private Instant lastQuestion = Instant.EPOCH;
  // How many unseen updates lead up to one that even a frozen view has to show.
  private int awaited;
  private boolean dirty;
  private volatile boolean open = true;

  ScreenLoop(Terminal terminal, Feed feed, Keymap keymap, boolean colour, Desktop desktop)
      throws IOException {
    this.terminal = terminal;
    this.screen = new TerminalScreen(terminal);
    this.painter = new Painter(screen, colour);
    this.feed = feed;
    this.keymap = keymap;
    this.desktop = desktop;
  }

  /** Runs until the person leaves or cancels, and returns how many records they are done with. */
  int run() throws IOException, InterruptedException {
    try (Keyboard keyboard = new Keyboard(terminal)) {
      feed.subscribe(update -> post(new Input.Heard(update)));
      terminal.addResizeListener((_, _) -> post(new Input.Resized()));
      screen.startScreen();
      listen(keyboard);
      while (open) {
        take(inputs.poll(patience().toMillis(), TimeUnit.MILLISECONDS), keyboard);
      }
    } finally {
      open = false;
    }
    // A question that is still open has to be put again.
    return view.question().map(question -> question.record() - 1).orElse(view.records());
  }

  private void post(Input input) {
    if (open) {
      inputs.add(input);
    }
  }

  private void listen(Keyboard keyboard) {
    keyboard.listen(key -> post(new Input.Pressed(key, Instant.now())));
  }

  private void take(@Nullable Input input, Keyboard keyboard) throws IOException {
    switch (input) {
      case Input.Heard(Update.Progressed _) -> {}
      case Input.Heard(Update update) -> {
        unseen.add(update);
        awaited =
            feed.isLive() && (isQuestion(update) || isCancelled(update)) ? unseen.size() : awaited;
      }
      case Input.Pressed pressed -> {
        press(pressed);
        if (open) {
          listen(keyboard);
        }
      }
      case Input.Resized _ -> {}
      case null -> {}
    }
    catchUp();
    // Keys are answered at once; a stream of updates is shown at the frame rate.
    dirty =
        input instanceof Input.Heard
            && (!inputs.isEmpty() || Instant.now().isBefore(lastFrame.plus(BETWEEN_FRAMES)));
    if (open && !dirty) {
      paint();
    }
  }

  private Duration patience() {
    if (dirty || (!unseen.isEmpty() && !state.frozen())) {
      return BETWEEN_FRAMES;
    }
    return conclusion.isEmpty() ? TICK : Duration.ofDays(1);
  }

  private void press(Input.Pressed pressed) {
    if (pressed.key().isEmpty()) {
      feed.send(new Request.Cancel());
      open = false;
      return;
    }
    lastKey = pressed.at();
    Reducer.Step step = Reducer.press(state, scene(), pressed.key().get());
    state = step.state();
    switch (step.intent().orElse(null)) {
      case Reducer.Intent.Send(Request.Answer _) when pressed.at().isBefore(lastQuestion) -> {}
      case Reducer.Intent.Send(Request request) -> feed.send(request);
      case Reducer.Intent.Open(Path path) -> state = state.withNotice(desktop.open(path));
      case Reducer.Intent.Leave _ -> open = false;
      case null -> {}
    }
  }

  private void catchUp() {
    while (!unseen.isEmpty() && (!state.frozen() || awaited > 0)) {
      if (feed.isLive() && isQuestion(unseen.element())) {
        if (Instant.now().isBefore(lastKey.plus(REST))) {
          return;
        }
        state = Reducer.asked(state);
        lastQuestion = Instant.now();
      }
      Update update = unseen.remove();
      awaited = Math.max(0, awaited - 1);
      if (update instanceof Update.Recorded(Entry entry)) {
        view.accept(entry);
      } else if (update instanceof Update.Finished(Conclusion ended)) {
        conclusion = Optional.of(ended);
        state = Reducer.finished(state);
        if (feed.isLive() && isCancelled(update)) {
          open = false;
        }
      }
    }
  }

  private static boolean isQuestion(Update update) {
    return update instanceof Update.Recorded(Entry entry) && entry.event() instanceof PersonAsked;
  }

  private static boolean isCancelled(Update update) {
    return update instanceof Update.Finished(Conclusion ended)
        && ended.end().stop() == Stop.CANCELLED;
  }

  private void paint() throws IOException {
    screen.doResizeIfNecessary();
    if (!state.frozen()) {
      progress = feed.progress();
      lastFrame = Instant.now();
    }
    painter.paint(Layout.of(state, scene()));
  }

  private Scene scene() {
    TerminalSize size = screen.getTerminalSize();
    return new Scene(
        view,
        feed.records(),
        conclusion,
        progress,
        unseen.size(),
        lastFrame,
        keymap,
        painter.ruler(),
        size.getColumns(),
        size.getRows());
  }
}
