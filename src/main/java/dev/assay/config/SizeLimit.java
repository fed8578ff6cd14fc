package dev.assay.config;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The most that is read of an input. A pipe or a link to a device has no size to ask for. */
public record SizeLimit(int mebibytes) {
  public int bytes() {
    return mebibytes << 20;
  }

  /** All of the stream, or nothing if it goes past the limit. */
  public Optional<byte[]> read(InputStream in) throws IOException {
    return in.available() > bytes()
        ? Optional.empty()
        : Optional.of(in.readNBytes(bytes() + 1)).filter(all -> all.length <= bytes());
  }

  public Optional<byte[]> read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in);
    }
  }

  /** As {@link #read}, for what the person handed over as {@code name}. */
  public byte[] require(InputStream in, String name) throws IOException {
    return read(in).orElseThrow(() -> new UsageException(refusal(name)));
  }

  public byte[] require(Path file) throws IOException {
    return read(file).orElseThrow(() -> new UsageException(refusal(file.toString())));
  }

  public String refusal(String name) {
    return name + " is larger than " + mebibytes + " MiB";
  }
}
