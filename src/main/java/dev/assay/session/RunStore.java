package dev.assay.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Folders;
import dev.assay.config.UsageException;
import dev.assay.verify.Chain;
import dev.assay.verify.Format;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The runs and saved sessions in the state folder, which any number of processes may share. */
public record RunStore(Folders folders) {
  private static final DateTimeFormatter SECOND =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,99}");
  private static final AtomicInteger DRAWN =
      new AtomicInteger(ThreadLocalRandom.current().nextInt());
  private static final Format FORMAT = new Format(1);
  private static final String MARK = "assay-session-";
  private static final Pattern SAVED = Pattern.compile(MARK + "(\\d{1,9}) (.*)", Pattern.DOTALL);

  /** Makes the folder for a run. Names sort by time. */
  public StoredRun create() throws IOException {
    Path runs = folders.ensure("runs");
    Path notes = folders.ensure("resume");
    while (true) {
      String name = newName();
      try {
        return new StoredRun(runs.resolve(name), Files.createDirectory(notes.resolve(name)));
      } catch (FileAlreadyExistsException _) {
        // Another process drew the same name.
      }
    }
  }

  /** The time, and then chance. Runs that begin in one millisecond of one process differ too. */
  public static String newName() {
    Instant now = Instant.now();
    return SECOND.format(now)
        + HexFormat.of()
            .toHexDigits(
                (now.get(ChronoField.MILLI_OF_SECOND) << 12) | (DRAWN.incrementAndGet() & 0xfff),
                6);
  }

  /** Newest first. */
  public List<StoredRun> all() {
    return in(folders.state().resolve("runs"));
  }

  /** The runs in any folder, such as one that bundles were copied to. Newest first. */
  public List<StoredRun> in(Path folder) {
    return namesIn(folder)
        .sorted(Comparator.reverseOrder())
        .map(name ->
            new StoredRun(folder.resolve(name), folders.state().resolve("resume").resolve(name)))
        .filter(run -> run.folder().resolve(Chain.FILE).toFile().length() > 0)
        .toList();
  }

  /** Also those that were cut off before their first record. */
  public List<StoredRun> allBegun() {
    return Stream.of("runs", "resume")
        .flatMap(kind -> namesIn(folders.state().resolve(kind)))
        .distinct()
        .map(this::named)
        .toList();
  }

  private static Stream<String> namesIn(Path folder) {
    return Arrays.stream(requireNonNullElse(folder.toFile().list(), new String[0]));
  }

  private StoredRun named(String name) {
    return new StoredRun(
        folders.state().resolve("runs").resolve(name),
        folders.state().resolve("resume").resolve(name));
  }

  public Optional<StoredRun> find(String run) {
    return Optional.of(run)
        .filter(NAME.asMatchPredicate())
        .map(this::named)
        .filter(found -> Files.exists(found.folder().resolve(Chain.FILE)));
  }

  /** The run of that name, or the last of the session that was saved under it. */
  public StoredRun require(String name) {
    return Optional.ofNullable(saved().get(name))
        .flatMap(session ->
            all().stream().filter(run -> run.summary().session().equals(session)).findFirst())
        .or(() -> find(name))
        .orElseThrow(() ->
            new UsageException(
                "There is no run or saved session "
                    + name
                    + "; assay runs and /sessions list them"));
  }

  /** The last run of each session in a workspace, newest first. */
  public Stream<StoredRun> sessions(Path workspace) {
    Set<String> seen = new HashSet<>();
    return all().stream()
        .filter(run -> {
          StoredRun.Summary summary = run.summary();
          return summary.workspace().equals(workspace.toString())
              && summary.hasConversation()
              && seen.add(summary.session());
        });
  }

  /** Gives a session a name, which also keeps gc from removing it. */
  public void save(String name, String session) throws IOException {
    if (!NAME.matcher(name).matches() || name.matches("\\d+")) {
      throw new UsageException(
          "A name is up to 100 letters, digits, dots and dashes, and is no number");
    } else if (!saved().getOrDefault(name, session).equals(session)) {
      throw new UsageException("Another session is saved as " + name + "; choose another name");
    }
    Files.writeString(
        folders.ensure("saved").resolve(name), MARK + FORMAT.number() + " " + session);
  }

  /** The saved sessions by name. */
  public SortedMap<String, String> saved() {
    Path folder = folders.state().resolve("saved");
    SortedMap<String, String> saved = new TreeMap<>();
    for (String name : namesIn(folder).toList()) {
      try {
        Matcher stored = SAVED.matcher(Files.readString(folder.resolve(name), ISO_8859_1));
        if (stored.matches()) {
          FORMAT.require(
              Integer.parseInt(stored.group(1)), folder.resolve(name), UsageException::new);
          saved.put(name, stored.group(2).strip());
        }
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot read the saved session " + folder.resolve(name), e);
      }
    }
    return saved;
  }
}
