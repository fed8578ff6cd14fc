package dev.assay.ui.voice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.exec.Programs;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Conversation;
import dev.assay.projection.Page;
import dev.assay.session.Update;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Speaks texts one after another, on a thread of its own. Safe for any thread. */
final class Speech {
  private static final int WORDS_A_MINUTE = 175;
  private static final int SPEED_STEP = 25;
  private static final int LONGEST_TEXT = 4000;

  private final Preferences preferences;
  private final Programs programs;
  private final Consumer<Update> listener;
  private final ThreadPoolExecutor thread =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().name("speech").daemon().factory());
  private @Nullable Process player;
  private String last = "";
  private String lastFault = "";
  private Instant silentUntil = Instant.EPOCH;
  private int percent = 100;
  private int skips;
  private boolean paused;

  Speech(Preferences preferences, Programs programs, Consumer<Update> listener) {
    this.preferences = preferences;
    this.programs = programs;
    this.listener = listener;
  }

  synchronized void say(String text) {
    last = text;
    if (Instant.now().isAfter(silentUntil)) {
      thread.execute(() -> speak(Conversation.clip(text, LONGEST_TEXT)));
    }
  }

  synchronized boolean replay() {
    silence(Duration.ZERO);
    silentUntil = Instant.EPOCH;
    if (!last.isEmpty()) {
      say(last);
    }
    return !last.isEmpty();
  }

  /** Returns whether it is now paused. */
  synchronized boolean togglePause() {
    paused = !paused && player != null && player.isAlive();
    try {
      if (player != null && player.isAlive()) {
        Programs.run(
            programs.builder(
                List.of("sh", "-c", "kill -" + (paused ? "STOP " : "CONT ") + player.pid())),
            new byte[0],
            Duration.ofSeconds(5));
      }
    } catch (IOException e) {
      report(e);
    }
    return paused;
  }

  synchronized void skip() {
    skips++;
    paused = false;
    if (player != null) {
      player.destroyForcibly();
    }
  }

  synchronized void silence(Duration time) {
    silentUntil = Instant.now().plus(time);
    thread.getQueue().clear();
    skip();
  }

  synchronized int changeSpeed(int steps) {
    percent = Math.clamp(percent + (long) steps * SPEED_STEP, 50, 300);
    return percent;
  }

  void close() {
    silence(Duration.ofDays(1));
    thread.shutdownNow();
  }

  private synchronized int skips() {
    return skips;
  }

  private void speak(String text) {
    Settings settings = preferences.settings();
    try {
      int skipsBefore = skips();
      boolean isRemote = settings.text(Setting.SPEECH).equals("elevenlabs");
      // On standard input, where no text can be taken for an option. Both speakers read [[ as a
      // command.
      byte[] input = isRemote ? fetch(text, settings) : text.replace("[[", "[ [").getBytes(UTF_8);
      Process process;
      synchronized (this) {
        if (skips != skipsBefore) {
          return;
        }
        process =
            programs
                .builder(command(isRemote, settings))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectErrorStream(true)
                .start();
        player = process;
      }
      try (OutputStream in = process.getOutputStream()) {
        in.write(input);
      } catch (IOException _) {
        // It was skipped, or its exit code says why.
      }
      if (process.waitFor() != 0 && skips() == skipsBefore) {
        throw new IOException(
            "the speaker ended with code " + process.exitValue() + "; is there a sound device?");
      }
    } catch (IOException e) {
      report(e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized List<String> command(boolean isRemote, Settings settings) {
    if (isRemote) {
      return List.of(
          "ffplay",
          "-nodisp",
          "-autoexit",
          "-loglevel",
          "quiet",
          "-af",
          "atempo=" + percent / 100.0,
          "-");
    }
    String rate = String.valueOf(WORDS_A_MINUTE * percent / 100);
    return Stream.concat(
            programs.find("say").isPresent() && programs.find("espeak-ng").isEmpty()
                ? Stream.of("say", "-r", rate)
                : Stream.of("espeak-ng", "--stdin", "-s", rate),
            settings.find(Setting.SPEECH_VOICE).stream().flatMap(name -> Stream.of("-v", name)))
        .toList();
  }

  /** ElevenLabs' "Create speech", as its Python SDK calls it. */
  private byte[] fetch(String text, Settings settings) throws IOException {
    String key =
        Service.key(preferences, "ELEVENLABS_API_KEY")
            .orElseThrow(() -> new IOException("ELEVENLABS_API_KEY is not set"));
    String voice =
        settings
            .find(Setting.SPEECH_VOICE)
            .orElseThrow(() -> new IOException("name a voice: /voice config speech_voice ID"));
    return Service.post(
        new Request.Builder()
            .url(
                Service.url(settings.text(Setting.SPEECH_URL))
                    .addPathSegments("v1/text-to-speech")
                    .addPathSegment(voice)
                    .build())
            .header("xi-api-key", key),
        RequestBody.create(Jsons.bytes(Map.of("text", text)), MediaType.get("application/json")));
  }

  /** Once, since every later text would fail in the same way. */
  private synchronized void report(IOException fault) {
    String message = "Nothing can be spoken: " + fault.getMessage();
    if (!message.equals(lastFault)) {
      listener.accept(new Update.Told(Page.error(message)));
    }
    lastFault = message;
  }
}
