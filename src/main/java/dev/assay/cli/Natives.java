package dev.assay.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.sqlite.util.OSInfo;

/**
 * Unpacks this system's native libraries for the build, from a jar into a folder. Their loaders
 * would otherwise copy them to {@code /tmp} in each run, where a system may forbid running code.
 */
public final class Natives {
  private Natives() {}

  public static void main(String[] args) throws IOException {
    String suffix = System.mapLibraryName("").replace("lib", "");
    String parsers = "lib/" + System.getProperty("os.arch").replace("amd64", "x86_64") + "-";
    String sqlite = "org/sqlite/native/" + OSInfo.getNativeLibFolderPathForCurrentOS() + "/";
    Path folder = Files.createDirectories(Path.of(args[1]));
    try (ZipFile jar = new ZipFile(args[0])) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.endsWith(suffix) && (name.startsWith(parsers) || name.startsWith(sqlite))) {
          Files.copy(
              jar.getInputStream(entry), folder.resolve(name.substring(name.lastIndexOf('/') + 1)));
        }
      }
    }
  }
}
