package dev.assay.signal;

import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.ledger.Records;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All signals of a run as it stands, rolled up into defects and a score. */
public final class Assessment {
  static final String REMINDER = "Before you finish, the record of your work shows:";

  /** One signal as it reads for the run. */
  public record Line(
      String signal,
      Signal.Category category,
      int weight,
      Indication.State state,
      String text,
      List<Integer> records) {
    boolean isDefect() {
      return state == Indication.State.RAISED && weight > 0;
    }

    Row row() {
      return new Row(
          records,
          isDefect() ? "defect" : "noted",
          signal
              + " ("
              + Words.of(category)
              + (isDefect() ? ", -" + weight : "")
              + ")"
              + (text.isEmpty() ? "" : ": " + text)
              + (records.isEmpty()
                  ? ""
                  : records.stream().map(String::valueOf).collect(joining(", ", " [record ", "]"))),
          isDefect() ? Tone.WARNING : Tone.MUTED);
    }
  }

  private final Trail trail;
  private final List<Line> lines = new ArrayList<>();
  private final List<String> remedies = new ArrayList<>();

  public Assessment(Records run) {
    trail = new Trail(run);
    for (Signal.Category category : Signal.Category.values()) {
      for (Signal signal : Signal.of(category)) {
        Indication shown = signal.read(trail);
        lines.add(
            new Line(
                signal.name(),
                category,
                signal.weight(),
                shown.state(),
                shown.text(),
                shown.records()));
        // Where the reply is all the result, to ask for more lines in it could spoil it.
        boolean isAboutTheReply =
            signal.name().endsWith("_evidence") && trail.edits.after(0).isEmpty();
        if (shown.isRaised() && !signal.remedy().isEmpty() && !isAboutTheReply) {
          remedies.add(
              "\n- " + shown.text().replaceFirst("\\.$", "") + ". " + signal.remedy() + ".");
        }
      }
    }
  }

  /** That of a benchmark run. Other runs have one only when it is asked for. */
  public static Optional<Assessment> ifBenchmark(Records run) {
    return run.last(PreflightTaken.class).map(_ -> new Assessment(run));
  }

  public List<Line> lines() {
    return List.copyOf(lines);
  }

  /** The worst first. */
  public List<Line> raised() {
    return lines.stream()
        .filter(line -> line.state() == Indication.State.RAISED)
        .sorted(Comparator.comparingInt(Line::weight).reversed())
        .toList();
  }

  public List<Line> defects() {
    return raised().stream().filter(Line::isDefect).toList();
  }

  public int score() {
    return Math.max(0, 100 - defects().stream().mapToInt(Line::weight).sum());
  }

  /** The score and what was raised; with {@code isWhole}, the names of the others too. */
  public Page page(boolean isWhole) {
    long unknown = lines.stream().filter(line -> line.state() == Indication.State.UNKNOWN).count();
    Row score =
        new Row(
            "process",
            score()
                + " of 100, with "
                + Words.count(defects().size(), "defect")
                + "; "
                + unknown
                + " of "
                + lines.size()
                + " signals did not apply. This is no verdict.");
    Stream<Row> rest =
        Stream.of(Indication.State.CLEAR, Indication.State.UNKNOWN)
            .filter(_ -> isWhole)
            .map(state ->
                new Row(
                        Words.of(state),
                        lines.stream()
                            .filter(line -> line.state() == state)
                            .map(Line::signal)
                            .collect(joining(", ")))
                    .in(Tone.MUTED));
    return new Page(
        "signals",
        Stream.of(Stream.of(score), raised().stream().map(Line::row), rest)
            .flatMap(rows -> rows)
            .toList());
  }

  /** Why the model may not stop yet. */
  public Optional<String> shortfall() {
    return defects().stream()
        .filter(line -> line.signal().equals("engagement"))
        .findFirst()
        .map(line -> "You have made " + line.text());
  }

  /** What the model could still put right. It is told so once in a run. */
  public Optional<String> reminder() {
    return Optional.of(
            REMINDER
                + String.join("", remedies)
                + "\n"
                + "These are rules of thumb, and the task outranks them. Put right what applies."
                + " Then give your last reply again, whole and in the form that the task asks for,"
                + " since only that one is kept.")
        .filter(_ -> !remedies.isEmpty() && !trail.isReminded());
  }

  public ChangeEvaluation changeEvaluation() {
    return ChangeEvaluation.of(trail);
  }

  public Card card() {
    return Card.of(trail, this);
  }
}
