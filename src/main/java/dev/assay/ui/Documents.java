package dev.assay.ui;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ChangedFile;
import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.FileCoverage;
import dev.assay.ledger.Records;
import dev.assay.projection.Detail;
import dev.assay.projection.Narration;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.projection.Tone;
import dev.assay.session.Update;
import dev.assay.ui.keys.Action;
import dev.assay.ui.keys.EditAction;
import dev.assay.ui.keys.GlobalAction;
import dev.assay.ui.keys.Keymap;
import dev.assay.ui.keys.PaneAction;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pages that keys open: a row in full, the diff, the attempts, the keys and the evidence. */
public final class Documents {
  private static final int MOST_LINES_COMPARED = 40;

  private Documents() {}

  static Page keys(Keymap keymap, List<? extends Action> actions) {
    List<Row> rows = new ArrayList<>();
    Class<?> section = null;
    for (Action action : actions) {
      if (action.getClass() != section) {
        section = action.getClass();
        rows.add(
            new Row(
                    "keys",
                    switch (action) {
                      case PaneAction _ -> "In a pane";
                      case EditAction _ -> "While typing";
                      case GlobalAction _ -> "Anywhere";
                    })
                .in(Tone.MUTED));
      }
      List<String> keys = keymap.keysOf(action);
      rows.add(
          new Row(
              keys.getFirst(),
              action.help()
                  + (keys.size() > 1
                      ? " (also " + String.join(", ", keys.subList(1, keys.size())) + ")"
                      : "")));
    }
    return new Page("keys", rows);
  }

  static Page evidence(Transcript transcript) {
    return transcript
        .work()
        .map(work -> new Page("evidence", Evidence.rows(work.view(), work.conclusion())))
        .orElse(Page.note("evidence", "no task has run yet"));
  }

  static Page detail(Item item) {
    List<Row> rows = new ArrayList<>(List.of(item.whole()));
    item.entries()
        .forEach(entry -> {
          rows.add(
              new Row(
                      "record",
                      entry.seq() + ", " + entry.kind() + ", from " + Words.spoken(entry.by()))
                  .in(Tone.MUTED));
          for (Detail.Part part : Detail.of(entry)) {
            if (part.name().equals("diff") || part.name().equals("patch")) {
              Diff.parse(part.text()).files().forEach(file -> rows.add(Diffs.row(file, Set.of())));
            } else if (!(entry.event() instanceof ImageAttached && part.name().equals("data"))) {
              rows.add(new Row(part.name(), part.text().stripTrailing()));
            }
          }
          rows.add(
              new Row("as stored", requireNonNull(item.records()).line(entry.seq()))
                  .in(Tone.MUTED));
        });
    return new Page("detail", rows);
  }

  /** One page for each file. */
  static List<Page> diff(RunView view) {
    List<Diff.File> files =
        view.latest(ChangeCaptured.class)
            .map(change -> Diff.parse(change.patch()).files())
            .orElse(List.of());
    Map<String, Set<Integer>> unrun =
        view.latest(CoverageMeasured.class).stream()
            .flatMap(coverage -> coverage.files().stream())
            .collect(
                toMap(FileCoverage::path, file -> Set.copyOf(file.unrun()), (first, _) -> first));
    return IntStream.range(0, files.size())
        .mapToObj(index -> {
          Diff.File file = files.get(index);
          Set<Integer> lines = unrun.get(file.path());
          return new Page(
              "diff, file " + (index + 1) + " of " + files.size(),
              List.of(
                  Diffs.row(file, requireNonNullElse(lines, Set.of())),
                  new Row(
                          "coverage",
                          lines == null
                              ? "not measured"
                              : Words.count(lines.size(), "added line") + " that no test ran")
                      .in(Tone.MUTED)));
        })
        .toList();
  }

  /** Each attempt's verdict and reasons, and how its change differs from the one before. */
  static Optional<Page> attempts(RunView view, Records records) {
    List<Row> rows = new ArrayList<>();
    List<String> earlier = List.of();
    for (int seq : view.milestones()) {
      Entry entry = records.get(seq);
      if (entry.event() instanceof ChangeCaptured change) {
        List<String> lines =
            Diff.parse(change.patch()).files().stream()
                .flatMap(file ->
                    Stream.concat(file.removed().stream(), file.added().stream())
                        .map(line ->
                            file.path()
                                + (line.kind() == Diff.Kind.ADDED ? " adds: " : " removes: ")
                                + line.text().strip()))
                .toList();
        rows.add(
            new Row(
                List.of(seq),
                "attempt " + change.attempt(),
                Narration.size(change.files())
                    + ": "
                    + Words.some(change.files().stream().map(ChangedFile::path).toList()),
                Tone.PLAIN));
        only(earlier, lines).ifPresent(text -> rows.add(new Row("  no longer", text)));
        only(lines, earlier).ifPresent(text -> rows.add(new Row("  newly", text)));
        earlier = lines;
      } else if (entry.event() instanceof VerdictReached verdict) {
        rows.add(Narration.of(entry));
        verdict.reasons().stream()
            .filter(reason -> reason.code().blocks())
            .map(Row::of)
            .forEach(rows::add);
      }
    }
    return rows.isEmpty() ? Optional.empty() : Optional.of(new Page("attempts", rows));
  }

  private static Optional<String> only(List<String> these, List<String> notThose) {
    List<String> own =
        these.stream().filter(Predicate.not(Set.copyOf(notThose)::contains)).toList();
    return own.isEmpty()
        ? Optional.empty()
        : Optional.of(
            own.stream().limit(MOST_LINES_COMPARED).collect(joining("\n"))
                + (own.size() > MOST_LINES_COMPARED
                    ? "\nand " + (own.size() - MOST_LINES_COMPARED) + " more"
                    : ""));
  }

  /** What a front end with no screen shows for a view that a command wants. */
  public static List<Page> wanted(Update.View view, Transcript transcript) {
    return switch (view) {
      case DIFF ->
          diff(transcript.workView()).isEmpty()
              ? List.of(Page.note("diff", "no change has been put to the gates"))
              : diff(transcript.workView());
      case EVIDENCE -> List.of(evidence(transcript));
      case WORKERS ->
          List.of(
              transcript.workers().runs().isEmpty()
                  ? Page.note("workers", "the last run had none")
                  : new Page("workers", transcript.workers().rows()));
      case VOICE_TEST -> List.of(Page.error("Voice needs a session on a terminal"));
      case EMPTY -> List.of();
    };
  }
}
