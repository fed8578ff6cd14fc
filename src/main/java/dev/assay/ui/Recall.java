package dev.assay.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.command.Commands;
import dev.assay.ledger.Jsons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What the person has sent before, kept from session to session with its secrets scrubbed. */
public final class Recall {
  private static final int MOST_KEPT = 500;

  private final Optional<Supplier<Path>> file;
  private final UnaryOperator<String> scrub;
  private @Nullable List<String> sent;

  /** A history that is not kept. */
  public Recall() {
    this.file = Optional.empty();
    this.scrub = text -> text;
  }

  /** The file is found and read when it is first needed, so that the first frame need not wait. */
  public Recall(Supplier<Path> file, UnaryOperator<String> scrub) {
    this.file = Optional.of(file);
    this.scrub = scrub;
  }

  /** Oldest first. */
  List<String> sent() {
    return Collections.unmodifiableList(all());
  }

  private List<String> all() {
    if (sent == null) {
      sent = new ArrayList<>(file.map(Supplier::get).map(Recall::read).orElse(List.of()));
    }
    return sent;
  }

  private static List<String> read(Path file) {
    try {
      List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
      return lines.subList(Math.max(0, lines.size() - MOST_KEPT), lines.size()).stream()
          .flatMap(line -> Jsons.parse(line).stream())
          .map(entry -> entry.path("text").asString(""))
          .toList();
    } catch (IOException e) {
      LoggerFactory.getLogger(Recall.class).warn("The history cannot be read", e);
      return List.of();
    }
  }

  void add(String text) {
    if (Commands.isSecret(text)) {
      return;
    }
    if (all().isEmpty() || !all().getLast().equals(text)) {
      all().add(text);
      try {
        if (file.isPresent()) {
          Files.writeString(
              file.get().get(),
              new String(
                      Jsons.bytes(Jsons.object().put("v", 1).put("text", scrub.apply(text))), UTF_8)
                  + "\n",
              StandardOpenOption.CREATE,
              StandardOpenOption.APPEND);
        }
      } catch (IOException e) {
        LoggerFactory.getLogger(Recall.class).warn("The history cannot be written", e);
      }
    }
  }
}
