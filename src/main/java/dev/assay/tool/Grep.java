package dev.assay.tool;

import dev.assay.exec.Cancellation;
import dev.assay.model.ToolSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Searches the text of files. */
public final class Grep implements Tool {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(60);

  private final FileSearch search;
  private final Cancellation cancellation;

  public Grep(FileSearch search, Cancellation cancellation) {
    this.search = search;
    this.cancellation = cancellation;
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("pattern", Schema.text("Regular expression; (?i) ignores case"))
        .optional("path", Schema.text())
        .optional("glob", Schema.text())
        .of("grep", "Search the files that are not ignored.");
  }

  @Override
  public Effect effect() {
    return Effect.READ;
  }

  @Override
  public List<String> paths(Arguments arguments) throws ToolException {
    return List.of(arguments.text("path", "."));
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("pattern") + " in " + arguments.text("path", ".");
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    try {
      Pattern pattern = Pattern.compile(arguments.text("pattern"), Pattern.UNICODE_CASE);
      return new Prepared(() ->
          grep(
              pattern,
              search.files(
                  arguments.text("path", "."),
                  arguments.text("glob", "**"),
                  Optional.of(pattern.pattern()))));
    } catch (PatternSyntaxException e) {
      throw new ToolException("The pattern is no valid regular expression: " + e.getDescription());
    }
  }

  private Result grep(Pattern pattern, Stream<Path> files) throws ToolException, IOException {
    long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
    List<String> found = new ArrayList<>();
    for (Iterator<Path> each = files.filter(Files::isReadable).iterator();
        !FileSearch.isFull(found) && each.hasNext(); ) {
      Path file = each.next();
      try (Lines lines = new Lines(file)) {
        boolean binary = lines.isBinary();
        while (!binary && !FileSearch.isFull(found) && lines.next()) {
          if (pattern.matcher(new Watched(lines.text(), deadline)).find()) {
            found.add(search.name(file) + ":" + lines.number() + ": " + lines.text());
          }
        }
      } catch (StackOverflowError | CancellationException _) {
        cancellation.check();
        throw new ToolException(
            "The search is too costly. Use a simpler pattern or a smaller path.");
      }
    }
    return FileSearch.show(found.stream());
  }

  /** A line that can stop a pattern which would backtrack over it for ever. */
  private final class Watched implements CharSequence {
    private final String text;
    private final long deadline;
    private int looks;

    Watched(String text, long deadline) {
      this.text = text;
      this.deadline = deadline;
    }

    @Override
    public char charAt(int index) {
      if (looks++ % 4096 == 0 && (cancellation.isCancelled() || System.nanoTime() > deadline)) {
        throw new CancellationException();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
