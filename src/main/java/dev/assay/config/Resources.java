package dev.assay.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The files that are built into the program. A missing one is a fault of the build. */
public final class Resources {
  private Resources() {}

  public static byte[] bytes(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String text(Class<?> owner, String name) {
    return new String(bytes(owner, name), UTF_8);
  }

  public static Table toml(Class<?> owner, String name) {
    return Table.parse(text(owner, name), name);
  }

  public static String version() {
    return text(Resources.class, "version.txt").strip();
  }
}
