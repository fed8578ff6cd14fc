package dev.assay.context.map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.config.AtomicFile;
import dev.assay.config.Folders;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The outlines of a workspace on disk. It is only a cache: one that cannot be read counts as empty.
 */
record OutlineFile(Path file) {
  /** Raised whenever outlines would come out differently. */
  private static final int FORMAT = 0x41_4d_00_01;

  /**
   * A file as it was last seen. {@code stamp} stands for its size and time, and spares reading it.
   */
  record Seen(String path, long stamp, Outline outline) {}

  /** In the order that they were written. */
  Map<String, Seen> read() {
    Map<String, Seen> all = new LinkedHashMap<>();
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer in = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      for (boolean isCurrent = in.getInt() == FORMAT; isCurrent && in.hasRemaining(); ) {
        Seen seen =
            new Seen(
                text(in),
                in.getLong(),
                new Outline(in.getLong(), text(in), numbers(in), numbers(in)));
        all.put(seen.path(), seen);
      }
      return Collections.unmodifiableMap(all);
    } catch (IOException | BufferUnderflowException | IndexOutOfBoundsException _) {
      return Map.of();
    }
  }

  private static String text(ByteBuffer in) {
    byte[] bytes = new byte[Objects.checkIndex(in.getInt(), in.remaining() + 1)];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }

  private static int[] numbers(ByteBuffer in) {
    int[] numbers = new int[Objects.checkIndex(in.getInt(), in.remaining() / Integer.BYTES + 1)];
    in.asIntBuffer().get(numbers);
    in.position(in.position() + numbers.length * Integer.BYTES);
    return numbers;
  }

  void write(Collection<Seen> all) throws IOException {
    Folders.ensure(requireNonNull(file.getParent()));
    AtomicFile.write(
        file,
        stream -> {
          DataOutputStream out = new DataOutputStream(stream);
          out.writeInt(FORMAT);
          for (Seen seen : all) {
            write(out, seen.path());
            out.writeLong(seen.stamp());
            out.writeLong(seen.outline().digest());
            write(out, seen.outline().names());
            write(out, seen.outline().defined());
            write(out, seen.outline().words());
          }
        });
  }

  private static void write(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static void write(DataOutputStream out, int[] numbers) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (numbers.length + 1));
    bytes.asIntBuffer().put(numbers.length).put(numbers);
    out.write(bytes.array());
  }
}
