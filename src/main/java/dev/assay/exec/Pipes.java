package dev.assay.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The named pipes that carry commands into the sandbox and output out of it. One is used again once
 * all its writers have gone. Safe for any thread.
 */
final class Pipes {
  private static final int MADE_AT_ONCE = 12;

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

  /**
   * Writes a script to one pipe, and hands all that comes through the other to {@code sink}, until
   * its last writer has gone.
   */
  void converse(Path orders, String script, Path pipe, ObjIntConsumer<byte[]> sink) {
    try (OutputStream out = new FileOutputStream(orders.toFile())) {
      out.write(script.getBytes(UTF_8));
    } catch (IOException _) {
      // The shell was ended before it had read it all.
      return;
    }
    byte[] buffer = new byte[16 * 1024];
    try (InputStream output = new FileInputStream(pipe.toFile())) {
      for (int count; (count = output.read(buffer)) >= 0; ) {
        sink.accept(buffer, count);
      }
    } catch (IOException _) {
      // Its folder was removed with the run.
      return;
    }
    free.addAll(List.of(orders, pipe));
  }
}
