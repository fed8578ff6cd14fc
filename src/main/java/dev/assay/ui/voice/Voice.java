package dev.assay.ui.voice;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.exec.Programs;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Update;
import dev.assay.ui.keys.GlobalAction;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** What the voice keys do. Each returns the words to print. Owned by the UI thread. */
public final class Voice implements AutoCloseable {
  private static final String OFF = "Voice is off; /voice on starts it.";

  private final Preferences preferences;
  private final Programs programs;
  private final Speech speech;
  private final Dictation dictation;

  /** {@code listener} hears, from any thread, of what was dictated and of what went wrong. */
  public Voice(Preferences preferences, Programs programs, Consumer<Update> listener) {
    this.preferences = preferences;
    this.programs = programs;
    this.speech = new Speech(preferences, programs, listener);
    this.dictation = new Dictation(preferences, programs, listener);
  }

  private boolean isOn() {
    return preferences.settings().isOn(Setting.VOICE);
  }

  public void say(String text) {
    if (isOn() && !text.isBlank() && !preferences.settings().text(Setting.SPEECH).equals("none")) {
      speech.say(text);
    }
  }

  public String act(GlobalAction action) {
    return !isOn()
        ? OFF
        : switch (action) {
          case TALK -> {
            speech.silence(Duration.ZERO);
            yield dictation.toggle();
          }
          case PAUSE_SPEECH -> speech.togglePause() ? "Speech is paused." : "Speech goes on.";
          case REPLAY_SPEECH -> speech.replay() ? "Speaking it again." : "Nothing has been spoken.";
          case SKIP_SPEECH -> {
            speech.skip();
            yield "Skipped.";
          }
          case SLOWER, FASTER ->
              "Speech is at "
                  + speech.changeSpeed(action == GlobalAction.FASTER ? 1 : -1)
                  + " percent.";
          case SILENCE -> {
            speech.silence(Duration.ofSeconds(5));
            yield "Speech is silenced for 5 seconds.";
          }
          default -> throw new IllegalArgumentException(action + " is no voice key");
        };
  }

  /** Speaks a sentence, and says whether dictation has what it needs. */
  public Page test() {
    say("This is Assay speaking.");
    String listening =
        programs.find("ffmpeg").isEmpty()
            ? "ffmpeg is not installed"
            : preferences
                .settings()
                .find(Setting.DICTATION_URL)
                .map(url -> "F5 starts and ends it; the sound goes to " + url)
                .orElse(Dictation.NO_SERVER);
    return isOn()
        ? new Page(
            "",
            List.of(
                new Row(
                    "speech",
                    "speaking one sentence with: " + preferences.settings().text(Setting.SPEECH)),
                new Row("dictation", listening)))
        : Page.note("voice", OFF);
  }

  @Override
  public void close() {
    speech.close();
    dictation.close();
  }
}
