package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.ui.Device;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A terminal on which some keys are typed and nothing is shown, to train the start-up cache. */
final class Rehearsal implements Device {
  private final InputStream keys;

  /** The pause lets the first frames be drawn, which is what there is to train. */
  @SuppressWarnings("InputStreamSlowMultibyteRead") // Keys are read one byte at a time.
  Rehearsal(String typed) {
    keys =
        new ByteArrayInputStream(typed.getBytes(UTF_8)) {
          @Override
          public synchronized int read() {
            LockSupport.parkNanos(Duration.ofMillis(pos == 0 ? 400 : 10).toNanos());
            return super.read();
          }
        };
  }

  @Override
  public InputStream in() {
    return keys;
  }

  @Override
  public OutputStream out() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public Size size() {
    return new Size(120, 40);
  }

  @Override
  public void listen(Runnable resized, Runnable suspending) {}

  @Override
  public void enter(String on, String off) {}

  @Override
  public void leave() {}

  @Override
  public void release() {}

  @Override
  public void acquire() {}

  @Override
  public void suspend() {}
}
