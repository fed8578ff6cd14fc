package dev.assay.ui.voice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.exec.Programs;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Page;
import dev.assay.session.Update;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import okhttp3.MediaType;
import okhttp3.MultipartBody;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Records with ffmpeg, and has OpenAI's "Create transcription" request turn that into a draft. */
final class Dictation {
  static final String NO_SERVER =
      "Dictation needs a Whisper-compatible server: /voice config dictation_url URL";

  private static final int LONGEST_SEC = 300;

  private final Preferences preferences;
  private final Programs programs;
  private final Consumer<Update> listener;
  private volatile @Nullable Process recorder;
  private volatile boolean closed;

  Dictation(Preferences preferences, Programs programs, Consumer<Update> listener) {
    this.preferences = preferences;
    this.programs = programs;
    this.listener = listener;
  }

  /** A terminal does not say when a key is let go, so one press starts it and the next ends it. */
  String toggle() {
    Settings settings = preferences.settings();
    Process running = recorder;
    try {
      if (running != null && running.isAlive()) {
        running.getOutputStream().write('q');
        running.getOutputStream().flush();
        return "Transcribing.";
      } else if (settings.find(Setting.DICTATION_URL).isEmpty()) {
        return NO_SERVER;
      }
      String[] microphone =
          settings
              .find(Setting.MICROPHONE)
              .orElse(
                  System.getProperty("os.name").startsWith("Mac")
                      ? "avfoundation::default"
                      : "pulse:default")
              .split(":", 2);
      Process process =
          programs
              .builder(
                  List.of(
                      "ffmpeg",
                      "-loglevel",
                      "error",
                      "-f",
                      microphone[0],
                      "-i",
                      microphone[microphone.length - 1],
                      "-t",
                      "" + LONGEST_SEC,
                      "-ac",
                      "1",
                      "-ar",
                      "16000",
                      "-f",
                      "s16le",
                      "pipe:1"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      recorder = process;
      Thread.ofPlatform()
          .name("dictation")
          .daemon()
          .start(() -> listener.accept(transcribe(process, settings)));
      return "Listening; the same key ends it.";
    } catch (IOException e) {
      return "Dictation failed: " + e.getMessage();
    }
  }

  private Update transcribe(Process process, Settings settings) {
    try (InputStream sound = process.getInputStream()) {
      byte[] samples = sound.readAllBytes();
      if (samples.length == 0 || closed) {
        throw new IOException(
            "ffmpeg recorded nothing; name an input with /voice config microphone FORMAT:DEVICE");
      }
      Request.Builder request =
          new Request.Builder()
              .url(
                  Service.url(settings.text(Setting.DICTATION_URL))
                      .addPathSegments("audio/transcriptions")
                      .build());
      settings
          .find(Setting.DICTATION_KEY_ENV)
          .flatMap(variable -> Service.key(preferences, variable))
          .ifPresent(key -> request.header("Authorization", "Bearer " + key));
      byte[] answer =
          Service.post(
              request,
              new MultipartBody.Builder()
                  .setType(MultipartBody.FORM)
                  .addFormDataPart("model", settings.text(Setting.DICTATION_MODEL))
                  .addFormDataPart(
                      "file",
                      "speech.wav",
                      RequestBody.create(wave(samples), MediaType.get("audio/wav")))
                  .build());
      return new Update.Returned(
          Jsons.parse(new String(answer, UTF_8))
              .map(json -> json.path("text").asString("").strip())
              .filter(text -> !text.isEmpty())
              .orElseThrow(() -> new IOException("no words were heard")));
    } catch (IOException e) {
      return new Update.Told(Page.error("Dictation failed: " + e.getMessage()));
    }
  }

  /** Into a pipe ffmpeg cannot write the lengths, and this way the sound never touches the disk. */
  private static byte[] wave(byte[] samples) {
    return java.nio.ByteBuffer.allocate(44 + samples.length)
        .order(java.nio.ByteOrder.LITTLE_ENDIAN)
        .put("RIFF".getBytes(UTF_8))
        .putInt(36 + samples.length)
        .put("WAVEfmt ".getBytes(UTF_8))
        .putInt(16)
        .putShort((short) 1)
        .putShort((short) 1)
        .putInt(16_000)
        .putInt(32_000)
        .putShort((short) 2)
        .putShort((short) 16)
        .put("data".getBytes(UTF_8))
        .putInt(samples.length)
        .put(samples)
        .array();
  }

  void close() {
    closed = true;
    Optional.ofNullable(recorder).ifPresent(Process::destroyForcibly);
  }
}
