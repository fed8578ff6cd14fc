package dev.assay.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.UsageException;
import dev.assay.ledger.TeamTask;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;

/** Reads tasks, one a line. Blank lines and those that start with # are skipped. */
public final class TaskFile {
  private static final int LARGEST_BYTES = 1 << 20;
  private static final int MOST_TASKS = 256;

  private TaskFile() {}

  public static List<TeamTask> read(InputStream in, String name) throws IOException {
    byte[] bytes = in.readNBytes(LARGEST_BYTES + 1);
    String text = new String(bytes, UTF_8);
    List<String> lines =
        text.replaceFirst("^\uFEFF", "")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.matches("#(\\D.*)?"))
            .toList();
    if (bytes.length > LARGEST_BYTES || lines.size() > MOST_TASKS) {
      throw new UsageException(name + " has over " + MOST_TASKS + " tasks or 1 MiB");
    } else if (text.contains("\0") || text.contains("\uFFFD")) {
      throw new UsageException(name + " is not UTF-8 text; save it as that");
    } else if (lines.isEmpty()) {
      throw new UsageException(name + " holds no task; write one on each line");
    }
    return IntStream.range(0, lines.size())
        .mapToObj(at -> new TeamTask("task-" + (at + 1), lines.get(at), List.of()))
        .toList();
  }
}
