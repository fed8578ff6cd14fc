package dev.assay.ui;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.projection.Detail;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.ui.UiState.Mode;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The lines of what scrolls as text: an expanded row, the keys, a question and the evidence. */
final class Pages {
  private Pages() {}

  static List<List<Span>> reading(Mode.Reading reading, Scene scene) {
    return reading.row().map(row -> expanded(row, scene)).orElseGet(() -> keys(scene));
  }

  private static List<List<Span>> keys(Scene scene) {
    return Arrays.stream(Action.values())
        .flatMap(
            action ->
                labelled(
                    new Row(
                        List.of(),
                        String.join(", ", scene.keymap().keysOf(action)),
                        action.help(),
                        Tone.PLAIN),
                    18,
                    scene.width() - 2,
                    scene.ruler())
                    .stream())
        .toList();
  }

  private static List<List<Span>> expanded(Row row, Scene scene) {
    List<List<Span>> lines =
        new ArrayList<>(labelled(row, row.label().length() + 2, scene.width() - 2, scene.ruler()));
    for (int record : row.records()) {
      Entry entry = scene.records().get(record);
      lines.add(List.of());
      lines.add(
          List.of(
              new Span(
                  "record " + record + ": " + entry.kind() + ", from " + Words.spoken(entry.by()),
                  Span.LABEL,
                  Span.Weight.BOLD)));
      Stream.concat(
              Detail.of(entry).stream(),
              Stream.of(new Detail.Part("as stored", scene.records().line(record))))
          .forEach(
              part ->
                  lines.addAll(
                      labelled(
                          part.name(),
                          part.text().stripTrailing(),
                          Tone.PLAIN,
                          Math.max(12, part.name().length() + 1),
                          scene.width() - 2,
                          scene.ruler())));
    }
    return lines;
  }

  static List<List<Span>> panel(Scene scene) {
    int width = scene.width() - 2;
    return scene
        .view()
        .question()
        .map(question -> question(question.asked(), width, scene.ruler()))
        .orElseGet(
            () ->
                Evidence.rows(scene.view(), scene.conclusion()).stream()
                    .flatMap(row -> labelled(row, 10, width, scene.ruler()).stream())
                    .toList());
  }

  private static List<List<Span>> question(PersonAsked asked, int width, Ruler ruler) {
    List<List<Span>> lines = new ArrayList<>();
    ruler
        .wrap(asked.question(), width)
        .forEach(
            line ->
                lines.add(
                    List.of(
                        new Span(line, asked.approval() ? Tone.PLAIN : Tone.NARRATIVE)
                            .with(Span.Weight.BOLD))));
    for (String line : asked.detail().lines().toList()) {
      ruler
          .wrap(line, width)
          .forEach(
              piece ->
                  lines.add(
                      List.of(
                          line.startsWith("+")
                              ? new Span(piece, Span.LABEL)
                              : new Span(piece, line.startsWith("-") ? Tone.BAD : Tone.PLAIN))));
    }
    return lines;
  }

  /** A row as its label, and its text wrapped beside that. */
  static List<List<Span>> labelled(Row row, int labelWidth, int width, Ruler ruler) {
    return labelled(row.label(), row.text(), row.tone(), labelWidth, width, ruler);
  }

  private static List<List<Span>> labelled(
      String label, String text, Tone tone, int labelWidth, int width, Ruler ruler) {
    List<List<Span>> lines = new ArrayList<>();
    for (String line : ruler.wrap(text, width - labelWidth)) {
      String head = lines.isEmpty() ? ruler.clip(label, labelWidth - 1) : "";
      lines.add(
          List.of(
              new Span(head + " ".repeat(labelWidth - ruler.width(head)), Span.LABEL),
              new Span(line, tone)));
    }
    return lines;
  }
}
