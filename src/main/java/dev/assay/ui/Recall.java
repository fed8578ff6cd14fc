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
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/** What the person has sent before, kept from session to session with its secrets scrubbed. */
public final class Recall {
  private static final int MOST_KEPT = 500;

  private final Optional<Path> file;
  private final UnaryOperator<String> scrub;
  private final List<String> sent = new ArrayList<>();

  /** A history that is not kept. */
  public Recall() {
    this.file = Optional.empty();
    this.scrub = text -> text;
  }

  public Recall(Path file, UnaryOperator<String> scrub) {
    this.file = Optional.of(file);
    this.scrub = scrub;
    try {
      List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
      lines
          .subList(Math.max(0, lines.size() - MOST_KEPT), lines.size())
          .forEach(line ->
              Jsons.parse(line).ifPresent(entry -> sent.add(entry.path("text").asString(""))));
    } catch (IOException e) {
      LoggerFactory.getLogger(Recall.class).warn("The history cannot be read", e);
    }
  }

  /** Oldest first. */
  List<String> sent() {
    return Collections.unmodifiableList(sent);
  }

  void add(String text) {
    if (Commands.isSecret(text)) {
      return;
    }
    if (sent.isEmpty() || !sent.getLast().equals(text)) {
      sent.add(text);
      try {
        if (file.isPresent()) {
          Files.writeString(
              file.get(),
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
