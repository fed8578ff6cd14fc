package dev.assay.bundle;

import com.samskivert.mustache.Mustache;
import dev.assay.config.Resources;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ClaimJudged;
import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ModelSwitched;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.FileCoverage;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Records;
import dev.assay.projection.Conversation;
import dev.assay.projection.Detail;
import dev.assay.projection.GateBoard;
import dev.assay.projection.Narration;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.projection.Teamwork;
import dev.assay.projection.Tone;
import dev.assay.signal.Assessment;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.io.Writer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Fills in {@code review.html}. The template escapes every value, and the page has no script. */
final class ReviewPage {
  private static final int MOST_DIFF_LINES = 20_000;
  private static final int LONGEST_PART = 6000;

  private final RunView view;
  private final Records records;
  private final SigningKey key;
  private int diffLinesLeft = MOST_DIFF_LINES;

  ReviewPage(RunView view, Records records, SigningKey key) {
    this.view = view;
    this.records = records;
    this.key = key;
  }

  /** The timeline is read as it is written, since a long run's would not fit in memory. */
  void write(Writer out) {
    RunStarted run = view.latest(RunStarted.class).orElseThrow();
    VerdictReached verdict = view.latest(VerdictReached.class).orElseThrow();
    Optional<ChangeCaptured> change = view.latest(ChangeCaptured.class);
    Map<String, Object> page = new HashMap<>();
    page.put("verdict", Words.of(verdict.verdict()));
    page.put("tone", Words.of(Tone.of(verdict.verdict())));
    page.put("meaning", Narration.meaning(verdict));
    page.put("task", run.task());
    page.put("facts", facts(run, verdict));
    page.put(
        "reasons",
        verdict.reasons().stream()
            .map(reason ->
                with(
                    row(Row.of(reason)),
                    Map.of("text", reason.text(), "command", reason.command())))
            .toList());
    page.put(
        "size", change.map(captured -> Narration.size(captured.files())).orElse("not captured"));
    page.put(
        "files",
        Diff.parse(change.map(ChangeCaptured::patch).orElse("")).files().stream()
            .map(this::file)
            .toList());
    page.put("gates", view.standings().stream().map(ReviewPage::gate).toList());
    List<Map<String, Object>> workers =
        records.every(WorkerEnded.class).stream().map(ReviewPage::worker).toList();
    page.put("hasWorkers", !workers.isEmpty());
    page.put("workers", workers);
    page.put(
        "process",
        Assessment.ifBenchmark(records).stream()
            .map(signals ->
                Map.of(
                    "score",
                    signals.page(false).rows().getFirst().text(),
                    "signals",
                    signals.raised().stream().map(ReviewPage::signal).toList()))
            .toList());
    page.put("claimCounts", view.claimCounts());
    page.put("claims", view.claims().stream().map(this::claim).toList());
    page.put("narrative", view.latest(ModelReplied.class).map(ModelReplied::text).orElse(""));
    page.put("timeline", records.all().map(ReviewPage::moment).iterator());
    page.put("signer", key.fingerprint());
    page.put("origin", Export.origin(key));
    page.put("style", Resources.text(ReviewPage.class, "review.css"));
    Mustache.compiler()
        .emptyStringIsFalse(true)
        .withFormatter(value -> Printable.text(String.valueOf(value)))
        .compile(Resources.text(ReviewPage.class, "review.html"))
        .execute(page, out);
  }

  private List<Map<String, String>> facts(RunStarted run, VerdictReached verdict) {
    RunEnded end = view.latest(RunEnded.class).orElseThrow();
    return List.of(
        part("Stop", Narration.of(end)),
        part(
            "Model",
            view.latest(ModelSwitched.class)
                .map(switched -> switched.from() + ", then " + switched.to())
                .or(view::model)
                .orElse("none")),
        part(
            "Work",
            Words.count(view.spending().steps(), "step")
                + ", "
                + view.spending().tokens()
                + " tokens, cost "
                + view.spending().tally().costSaid()
                + ", "
                + Words.count(view.attempt(), "attempt")
                + ", "
                + Narration.time(view.elapsed(Instant.EPOCH).toMillis())),
        part("Permission", view.permission().orElseThrow()),
        part("Sandbox", view.sandbox().text()),
        part("Run", run.run()),
        part("Final tree", verdict.tree()));
  }

  private Map<String, Object> file(Diff.File file) {
    Optional<FileCoverage> coverage =
        view.latest(CoverageMeasured.class).stream()
            .flatMap(measured -> measured.files().stream())
            .filter(each -> each.path().equals(file.path()))
            .findFirst();
    Set<Integer> unrun = Set.copyOf(coverage.map(FileCoverage::unrun).orElse(List.of()));
    List<Map<String, Object>> lines =
        file.lines().stream().limit(diffLinesLeft).map(line -> line(line, unrun)).toList();
    diffLinesLeft -= lines.size();
    String ran =
        coverage
            .map(measured ->
                "tests ran "
                    + measured.ran().size()
                    + " of "
                    + Words.count(measured.ran().size() + unrun.size(), "changed line"))
            .orElse("coverage not measured");
    return Map.of(
        "path",
        file.path(),
        "about",
        Words.of(file.fate())
            + ", +"
            + file.added().size()
            + " -"
            + file.removed().size()
            + ", "
            + ran,
        "lines",
        lines,
        "cut",
        lines.size() < file.lines().size() || lines.isEmpty());
  }

  private static Map<String, Object> line(Diff.Line line, Set<Integer> unrun) {
    Diff.Kind kind = line.kind();
    return Map.of(
        "kind",
        Words.of(kind),
        "before",
        kind == Diff.Kind.KEPT || kind == Diff.Kind.REMOVED ? line.before() : "",
        "after",
        kind == Diff.Kind.KEPT || kind == Diff.Kind.ADDED ? line.after() : "",
        "sign",
        kind == Diff.Kind.ADDED ? "+" : kind == Diff.Kind.REMOVED ? "-" : "",
        "text",
        Conversation.clip(line.text().replaceFirst("\r$", ""), LONGEST_PART),
        "unrun",
        kind == Diff.Kind.ADDED && unrun.contains(line.after()));
  }

  private static Map<String, Object> gate(GateBoard.Standing standing) {
    Gate gate = standing.gate();
    return Map.of(
        "name",
        gate.name(),
        "command",
        gate.command(),
        "advisory",
        !gate.blocking(),
        "runs",
        Stream.of(standing.onBase(), standing.onFinal())
            .map(run -> Map.of("run", run.stream().map(ReviewPage::row).toList()))
            .toList());
  }

  private static Map<String, Object> worker(WorkerEnded worker) {
    return Map.of(
        "name",
        worker.name(),
        "text",
        Teamwork.standing(worker),
        "page",
        worker.head() == null
            ? ""
            : BundleFiles.WORKERS + "/" + worker.run() + "/" + BundleFiles.REVIEW);
  }

  private static Map<String, Object> signal(Assessment.Line line) {
    return Map.of(
        "name",
        line.signal(),
        "category",
        Words.of(line.category()),
        "weight",
        line.weight(),
        "text",
        line.text(),
        "records",
        line.records());
  }

  private Map<String, Object> claim(Row row) {
    int cited = ((ClaimJudged) records.get(row.records().getLast()).event()).record();
    return with(
        row(row),
        Map.of("cited", cited >= 1 && cited <= view.records() ? String.valueOf(cited) : ""));
  }

  private static Map<String, Object> moment(Entry entry) {
    Row row = Narration.of(entry);
    return with(
        row(row),
        Map.of(
            "text",
            row.text().lines().findFirst().orElse(""),
            "time",
            entry.time().toString(),
            "kind",
            entry.kind(),
            "by",
            Words.spoken(entry.by()),
            "isNarrative",
            row.tone() == Tone.NARRATIVE,
            "parts",
            Detail.of(entry).stream()
                .map(part -> part(part.name(), Conversation.clip(part.text(), LONGEST_PART)))
                .toList()));
  }

  private static Map<String, Object> row(Row row) {
    return Map.of(
        "record",
        row.records().getLast(),
        "label",
        row.label(),
        "text",
        row.text(),
        "tone",
        Words.of(row.tone()));
  }

  private static Map<String, String> part(String name, String text) {
    return Map.of("name", name, "text", text);
  }

  private static Map<String, Object> with(Map<String, Object> fields, Map<String, Object> more) {
    Map<String, Object> all = new HashMap<>(fields);
    all.putAll(more);
    return all;
  }
}
