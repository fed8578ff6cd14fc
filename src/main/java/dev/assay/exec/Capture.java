package dev.assay.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/**
 * Keeps the head and the tail of a stream and counts what lies between, so that endless output
 * costs bounded memory. One thread writes; any thread may take the text.
 */
final class Capture {
  private static final int KEPT_BYTES = 256 * 1024;

  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
  private long dropped;

  synchronized void write(byte[] bytes, int count) {
    int toHead = Math.min(count, KEPT_BYTES - head.size());
    head.write(bytes, 0, toHead);
    tail.write(bytes, toHead, count - toHead);
    if (tail.size() > 2 * KEPT_BYTES) {
      byte[] all = tail.toByteArray();
      tail.reset();
      tail.write(all, all.length - KEPT_BYTES, KEPT_BYTES);
      dropped += all.length - KEPT_BYTES;
    }
  }

  synchronized String text() {
    if (dropped == 0) {
      ByteArrayOutputStream whole = new ByteArrayOutputStream();
      whole.writeBytes(head.toByteArray());
      whole.writeBytes(tail.toByteArray());
      return whole.toString(UTF_8);
    }
    // Cut at line ends: half a secret would slip past the scrubber.
    String start = head.toString(UTF_8);
    String end = tail.toString(UTF_8);
    int startEnds = start.contains("\n") ? start.lastIndexOf('\n') : start.length();
    int endStarts = end.indexOf('\n') + 1;
    long missing = dropped + start.length() - startEnds + endStarts;
    return start.substring(0, startEnds)
        + "\n[about "
        + missing
        + " bytes dropped]\n"
        + end.substring(endStarts);
  }
}
