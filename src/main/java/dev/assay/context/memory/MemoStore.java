package dev.assay.context.memory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.config.Folders;
import dev.assay.config.Resources;
import dev.assay.verify.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sqlite.SQLiteConfig;

/**
 * One SQLite file of memos. Each call opens it anew, so any thread or process may use it, and
 * reading one that does not exist loads nothing.
 *
 * @param mark comes before the number in each id
 */
record MemoStore(Path file, String mark) {
  private static final Format FORMAT = new Format(1);
  private static final int LOCK_WAIT_MS = 10_000;
  private static final String SELECT =
      """
      SELECT memos.*, (SELECT group_concat(run, ' ' ORDER BY run) FROM sources WHERE memo = id) AS runs
      FROM memos
      """;
  private static final String KEEP =
      """
      INSERT INTO memos (kind, first, second, third, indexed_as, files, confirmed, is_the_persons)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET
        files = excluded.files,
        confirmed = excluded.confirmed,
        is_the_persons = is_the_persons OR excluded.is_the_persons
      RETURNING id
      """;

  private interface Work<T> {
    T run(Connection database) throws SQLException;
  }

  boolean exists() {
    return file.toFile().exists();
  }

  List<Kept> all() throws IOException {
    return select("ORDER BY kind DESC, first, second, id");
  }

  /** Those with any of the words, best first. */
  List<Kept> search(Collection<String> words, int most) throws IOException {
    return words.isEmpty()
        ? List.of()
        : select(
            "JOIN words ON words.rowid = memos.id WHERE words MATCH ? ORDER BY rank LIMIT ?",
            words.stream()
                .flatMap(MemoStore::phrases)
                .map(phrase -> '"' + phrase + '"')
                .collect(joining(" OR ")),
            most);
  }

  /** Chinese and Japanese have no spaces, so each of their characters is indexed as a word. */
  private static String spaced(String text) {
    return text.replaceAll("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]", " $0 ");
  }

  /** The word; or where it is several by {@link #spaced}, each two that follow each other. */
  private static Stream<String> phrases(String word) {
    String[] parts = spaced(word).strip().split(" +", -1);
    return parts.length == 1
        ? Stream.of(word)
        : IntStream.range(1, parts.length).mapToObj(at -> parts[at - 1] + " " + parts[at]);
  }

  /** Keeps a memo, or confirms the one that says the same, and returns its id. */
  String keep(Memo memo, Optional<String> run, List<String> files, Instant now) throws IOException {
    List<String> parts = memo.parts();
    return with(database -> {
      long id;
      try (PreparedStatement insert =
              prepare(
                  database,
                  KEEP,
                  memo instanceof Memo.Note ? "note" : "fact",
                  parts.get(0),
                  parts.get(1),
                  parts.get(2),
                  spaced(memo.said()),
                  String.join("\n", files),
                  now.toEpochMilli(),
                  run.isEmpty());
          ResultSet row = insert.executeQuery()) {
        row.next();
        id = row.getLong(1);
      }
      if (run.isPresent()) {
        update(database, "INSERT OR IGNORE INTO sources VALUES (?, ?)", id, run.get());
      }
      return mark + id;
    });
  }

  boolean forget(String id) throws IOException {
    return exists()
        && id.matches(mark + "\\d{1,15}")
        && with(database ->
            update(
                    database,
                    "DELETE FROM memos WHERE id = ?",
                    Long.parseLong(id.substring(mark.length())))
                > 0);
  }

  Set<String> studied() throws IOException {
    return !exists()
        ? Set.of()
        : with(database -> {
          Set<String> runs = new HashSet<>();
          try (PreparedStatement query = prepare(database, "SELECT run FROM studied");
              ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
              runs.add(rows.getString(1));
            }
          }
          return runs;
        });
  }

  void markStudied(String run) throws IOException {
    with(database -> update(database, "INSERT OR IGNORE INTO studied VALUES (?)", run));
  }

  private List<Kept> select(String rest, Object... values) throws IOException {
    return !exists()
        ? List.of()
        : with(database -> {
          List<Kept> found = new ArrayList<>();
          try (PreparedStatement query = prepare(database, SELECT + rest, values);
              ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
              found.add(kept(rows));
            }
          }
          return found;
        });
  }

  private Kept kept(ResultSet row) throws SQLException {
    String first = row.getString("first");
    String second = row.getString("second");
    String third = row.getString("third");
    return new Kept(
        mark + row.getLong("id"),
        row.getString("kind").equals("note")
            ? new Memo.Note(first, second, third)
            : new Memo.Fact(first, second, third),
        requireNonNullElse(row.getString("runs"), "").replace(' ', '\n').lines().toList(),
        row.getString("files").lines().toList(),
        Instant.ofEpochMilli(row.getLong("confirmed")),
        row.getBoolean("is_the_persons"));
  }

  /** Does the work in one transaction. */
  private <T> T with(Work<T> work) throws IOException {
    Folders.ensure(requireNonNull(file.getParent()));
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(LOCK_WAIT_MS);
    config.enforceForeignKeys(true);
    // A reader that becomes a writer is refused at once if another has, so the lock is taken first.
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    try (Connection database = config.createConnection("jdbc:sqlite:" + file.toUri())) {
      database.setAutoCommit(false);
      ensureFormat(database);
      T result = work.run(database);
      database.setAutoCommit(true);
      return result;
    } catch (SQLException e) {
      throw new IOException("The memory in " + file + " cannot be used: " + e.getMessage(), e);
    }
  }

  private static void ensureFormat(Connection database) throws SQLException {
    try (Statement statement = database.createStatement()) {
      int format;
      try (ResultSet row = statement.executeQuery("PRAGMA user_version")) {
        format = row.getInt(1);
      }
      if (format == 0) {
        statement.executeUpdate(Resources.text(MemoStore.class, "schema.sql"));
      } else {
        FORMAT.require(format, "it", SQLException::new);
      }
    }
  }

  private static int update(Connection database, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = prepare(database, sql, values)) {
      return statement.executeUpdate();
    }
  }

  private static PreparedStatement prepare(Connection database, String sql, Object... values)
      throws SQLException {
    PreparedStatement statement = database.prepareStatement(sql);
    for (int at = 0; at < values.length; at++) {
      statement.setObject(at + 1, values[at]);
    }
    return statement;
  }
}
