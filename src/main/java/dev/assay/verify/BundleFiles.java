package dev.assay.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of a bundle's files, and the list of their digests. */
public final class BundleFiles {
  public static final String MANIFEST = "manifest.json";
  public static final String PATCH = "change.patch";
  public static final String REVIEW = "review.html";
  public static final String ATTESTATION = "attestation.dsse.json";
  public static final String VERIFIER = "verify.jar";
  public static final String WORKERS = "workers";
  public static final String SUMS = "SHA256SUMS";
  public static final String SIGNATURE = "SHA256SUMS.sig";

  public static final List<String> FIXED =
      List.of(Chain.FILE, MANIFEST, PATCH, REVIEW, ATTESTATION, VERIFIER);

  private static final long MAX_READ_BYTES = 64L << 20;
  private static final Pattern SUM = Pattern.compile("([0-9a-f]{64})  (.+)");

  private static final String RUN = "\\w[\\w-]*";
  private static final Pattern FOLDER = Pattern.compile("blobs|workers(/" + RUN + "(/blobs)?)?");

  private BundleFiles() {}

  /** Where, within a bundle, that of one of its workers lies. */
  public static Path worker(Path bundle, String run) {
    if (!run.matches(RUN)) {
      throw new DamageException("a worker's run has no valid name");
    }
    return bundle.resolve(WORKERS).resolve(run);
  }

  /** The digest of every file in the folder, by name, but for the sums and their signature. */
  public static SortedMap<String, String> digests(Path folder, DoubleConsumer progress)
      throws IOException {
    List<String> names = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(folder, 4)) {
      for (Path path : paths.skip(1).toList()) {
        String name = folder.relativize(path).toString().replace(File.separatorChar, '/');
        if (Files.isRegularFile(path, NOFOLLOW_LINKS)) {
          names.add(name);
        } else if (!FOLDER.matcher(name).matches() || !Files.isDirectory(path, NOFOLLOW_LINKS)) {
          throw new DamageException(name + " is not an ordinary file");
        }
      }
    }
    names.removeAll(List.of(SUMS, SIGNATURE));
    SortedMap<String, String> digests = new TreeMap<>();
    names.parallelStream()
        .forEach(name -> {
          String digest = digestOf(folder.resolve(name));
          synchronized (digests) {
            digests.put(name, digest);
            progress.accept((double) digests.size() / names.size());
          }
        });
    return digests;
  }

  private static String digestOf(Path file) {
    try {
      return Sha256.of(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The digests as {@code sha256sum} writes them. */
  public static String format(SortedMap<String, String> digests) {
    return digests.entrySet().stream()
        .map(file -> file.getValue() + "  " + file.getKey() + "\n")
        .collect(joining());
  }

  static SortedMap<String, String> parse(byte[] sums) {
    SortedMap<String, String> digests = new TreeMap<>();
    for (String line : new String(sums, UTF_8).lines().toList()) {
      Matcher sum = SUM.matcher(line);
      if (!sum.matches() || digests.put(sum.group(2), sum.group(1)) != null) {
        throw new DamageException(SUMS + " is malformed");
      }
    }
    if (!Arrays.equals(sums, format(digests).getBytes(UTF_8))) {
      throw new DamageException(SUMS + " is malformed");
    }
    return digests;
  }

  static byte[] read(Path folder, String name) throws IOException {
    Path file = folder.resolve(name);
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      throw new DamageException(name + " is missing");
    } else if (Files.size(file) > MAX_READ_BYTES) {
      throw new DamageException(name + " is larger than 64 MiB");
    }
    return Files.readAllBytes(file);
  }
}
