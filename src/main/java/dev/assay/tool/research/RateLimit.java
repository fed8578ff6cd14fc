package dev.assay.tool.research;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.assay.verify.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Remembers when a service may next be asked, at least {@code gap} after the last time. That is
 * kept in files, since a limit binds all calls, workers and processes together.
 */
record RateLimit(Path folder, Duration gap) {
  /** A longer wait is reported, and not sat out. */
  static final Duration PATIENCE = Duration.ofSeconds(15);

  /** No service's window is longer, so a time further off comes from a wrong clock. */
  private static final Duration LONGEST = Duration.ofHours(1);

  /** How long to wait before asking. Within {@link #PATIENCE}, that turn is then the caller's. */
  Duration reserve(String quota, Instant now) throws IOException {
    return change(quota, now, wait -> wait.compareTo(PATIENCE) > 0 ? wait : wait.plus(gap));
  }

  void hold(String quota, Instant now, Duration time) throws IOException {
    change(
        quota,
        now,
        wait -> Collections.max(List.of(wait, Collections.min(List.of(time, LONGEST)))));
  }

  /** Returns the wait as it was. */
  private Duration change(String quota, Instant now, UnaryOperator<Duration> next)
      throws IOException {
    // A file lock keeps out other processes only.
    synchronized (RateLimit.class) {
      try (FileChannel file =
              FileChannel.open(
                  folder.resolve(Sha256.of(quota).substring(0, 16)), CREATE, READ, WRITE);
          var _ = file.lock()) {
        ByteBuffer stamp = ByteBuffer.allocate(Long.BYTES);
        long left = file.read(stamp, 0) == Long.BYTES ? stamp.getLong(0) - now.toEpochMilli() : 0;
        Duration wait =
            Duration.ofMillis(left < 0 || left > LONGEST.plus(PATIENCE).toMillis() ? 0 : left);
        Duration after = next.apply(wait);
        // With nothing to wait for, no time is kept that a clock set back would make a wait of.
        file.write(
            stamp.clear().putLong(0, after.isZero() ? 0 : now.plus(after).toEpochMilli()), 0);
        return wait;
      }
    }
  }
}
