package dev.assay.exec;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The named pipes that carry output out of the sandbox. One is used again once all its writers have
 * gone. Safe for any thread.
 */
final class Pipes {
  private static final int MADE_AT_ONCE = 6;

  private final Programs programs;
  private final Path folder;
  private final Queue<Path> free = new ConcurrentLinkedQueue<>();
  private int made;

  Pipes(Programs programs, Path folder) {
    this.programs = programs;
    this.folder = folder;
  }

  synchronized Path take() throws IOException {
    if (free.isEmpty()) {
      List<String> names =
          IntStream.range(made, made + MADE_AT_ONCE).mapToObj(at -> folder + "/" + at).toList();
      made += MADE_AT_ONCE;
      Programs.Printed printed =
          Programs.run(
              programs.builder(
                  Stream.concat(Stream.of("/usr/bin/env", "mkfifo"), names.stream()).toList()),
              new byte[0],
              Duration.ofSeconds(30));
      if (printed.exitCode() != 0) {
        throw new IOException(printed.errors());
      }
      names.forEach(name -> free.add(Path.of(name)));
    }
    return free.remove();
  }

  /** Hands all that comes through the pipe to {@code sink}, until its last writer has gone. */
  void drain(Path pipe, ObjIntConsumer<byte[]> sink) {
    byte[] buffer = new byte[16 * 1024];
    try (InputStream output = new FileInputStream(pipe.toFile())) {
      for (int count; (count = output.read(buffer)) >= 0; ) {
        sink.accept(buffer, count);
      }
    } catch (IOException _) {
      // Its folder was removed with the run.
      return;
    }
    free.add(pipe);
  }
}
