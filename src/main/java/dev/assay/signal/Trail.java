package dev.assay.signal;

import dev.assay.context.Profile;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.Roles;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.FilesDeclared;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.Records;
import dev.assay.projection.Conversation;
import dev.assay.projection.Pace;
import dev.assay.projection.Plan;
import dev.assay.projection.Spending;
import dev.assay.syntax.ShellLine;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the model did, boiled down from a ledger. It is all that a signal may read. */
final class Trail {
  private static final Set<String> BOOKKEEPING =
      Set.of("todo_write", "declare_files", "claim", "ask_user", "benchmark_context", "skill_view");
  private static final Pattern LABELLED =
      Pattern.compile(
          "(?m)^[ \\t>#*_\\d.-]{0,12}+([A-Za-z][A-Za-z"
              + " -]{1,24})[*_]{0,2}:[*_]{0,2}\\s{0,4}+(\\S.*)");
  private static final Pattern WALL =
      Pattern.compile("(?s)(.*) is (a credential path|part of Assay's own state|git's own file)");
  private static final Pattern ENCODED = Pattern.compile("(?<![\\w+/=])[\\w+/=]{1000}");

  final Marks<Mark.Act> acts = new Marks<>();
  final Marks<Mark.Edit> edits;
  final Marks<Probe> probes = new Marks<>();
  final Marks<Mark.Note> notes = new Marks<>();

  /** Files whose content the model saw, whole or in part. */
  final Marks<Mark> reads;

  /** Files of which a search showed lines. */
  final Marks<Mark> glimpses;

  /** The first line of each answer from a research tool, after the tool's name. */
  final Marks<Mark.Note> research = new Marks<>();

  /** Calls that the path policy kept from what is protected. */
  final Marks<Mark> walls = new Marks<>();

  final Plan plan = new Plan();
  final Spending spending = new Spending();
  final RunStarted start;
  final Profile profile;

  private final Map<Class<? extends Event>, Entry> first = new HashMap<>();
  private final Map<Class<? extends Event>, Entry> last = new HashMap<>();
  private final Map<String, Entry> checks = new HashMap<>();
  private final Map<String, Integer> arguments = new HashMap<>();
  private final Map<String, Role> roleOf = new HashMap<>();
  private final Set<String> suites = new HashSet<>();
  private final Footprints footprints;
  private List<Gate> gates = List.of();
  private Roles roles = new Roles(List.<Gate>of());
  private boolean isReminded;
  private boolean isStashed;

  Trail(Records run) {
    start = run.start();
    profile = Profile.of(run);
    footprints = new Footprints(start.workspace());
    edits = footprints.edits;
    reads = footprints.reads;
    glimpses = footprints.glimpses;
    // The base is sealed beside the model's work, so its record may come after the first calls.
    run.last(BaseSealed.class).ifPresent(this::seal);
    run.all().forEach(this::accept);
  }

  private void seal(BaseSealed base) {
    gates = base.gates();
    roles = new Roles(gates);
    gates.stream()
        .filter(Gate::tests)
        .map(gate -> Deed.in(gate.command()))
        .filter(deeds -> !deeds.isEmpty())
        .forEach(deeds -> suites.add(deeds.getLast().text()));
  }

  private void accept(Entry entry) {
    int seq = entry.seq();
    first.putIfAbsent(entry.event().getClass(), entry);
    last.put(entry.event().getClass(), entry);
    plan.accept(entry);
    spending.accept(entry);
    switch (entry.event()) {
      case ModelReplied reply ->
          LABELLED
              .matcher(reply.text())
              .results()
              .forEach(line ->
                  notes.add(
                      new Mark.Note(
                          seq,
                          line.group(1).toLowerCase(Locale.ROOT),
                          Conversation.clip(line.group(2).strip(), 400))));
      case FilesDeclared files ->
          notes.add(new Mark.Note(seq, "candidates", Words.some(files.paths())));
      case ToolCalled call ->
          arguments.put(call.call(), Objects.hash(call.tool(), call.arguments()));
      case ToolDenied denied -> denied(seq, denied);
      case ToolFinished done when !done.call().equals("command") -> finished(seq, done);
      case GateFinished run when run.purpose() == Purpose.FINAL ->
          gates.stream()
              .filter(gate -> gate.name().equals(run.gate()) && gate.blocking())
              .forEach(gate -> probes.add(Probe.of(seq, run, gate)));
      case ChangeCaptured _ -> checks.clear();
      case CheckFinished check -> checks.put(check.check(), entry);
      case FeedbackSent feedback -> isReminded |= feedback.text().startsWith(Assessment.REMINDER);
      default -> {}
    }
  }

  private void denied(int seq, ToolDenied denied) {
    List<Deed> deeds = denied.tool().equals("bash") ? Deed.in(denied.subject()) : List.of();
    acts.add(
        new Mark.Act(
            seq,
            denied.tool(),
            denied.subject(),
            Mark.Act.End.DENIED,
            deeds,
            Objects.hashCode(arguments.remove(denied.call())),
            0,
            0,
            false,
            0));
    Matcher wall = WALL.matcher(denied.reason());
    // A word in the body of a here-document is text.
    if (wall.matches()
        && (deeds.isEmpty()
            || deeds.stream()
                .anyMatch(deed -> deed.text().contains(wall.group(1).replace("~", ""))))) {
      walls.add(new Mark.Plain(seq, denied.subject()));
    }
  }

  private void finished(int seq, ToolFinished done) {
    List<Deed> deeds = List.of();
    String output = Probe.ends(done.output());
    if (done.tool().equals("bash") && !Pace.wasMalformed(done)) {
      ShellLine line = ShellLine.parse(done.subject());
      deeds = Deed.in(line);
      footprints.ran(seq, done.subject(), line, deeds, output);
      if (!isOnOtherCode(deeds)) {
        Probe.of(seq, done, deeds, suites).ifPresent(probes::add);
      }
    } else if (done.diff() != null) {
      footprints.patched(seq, done.diff(), done.output());
    } else if (done.tool().equals("grep")) {
      footprints.glimpsed(seq, output);
    } else if (done.tool().matches("research_sources|github_repo_digest|benchmark_repo_catalog")) {
      research.add(
          new Mark.Note(
              seq,
              done.tool(),
              done.tool().endsWith("catalog") ? output : output.lines().findFirst().orElse("")));
    } else {
      done.files().forEach(file -> reads.add(new Mark.Plain(seq, file.path())));
    }
    int printed = Pace.timeless(output).hashCode();
    acts.add(
        new Mark.Act(
            seq,
            done.tool(),
            Conversation.clip(done.subject(), 2000),
            endOf(done),
            deeds,
            Objects.hash(arguments.remove(done.call()), printed),
            printed,
            done.output().length(),
            ENCODED.matcher(output).find(),
            done.millis()));
  }

  /**
   * Whether a line runs with the work stashed, as when the model makes sure that a test fails
   * without it.
   */
  private boolean isOnOtherCode(List<Deed> deeds) {
    boolean isElsewhere = false;
    for (Deed deed : deeds) {
      isStashed =
          deed.text().matches("git stash( (push|save|-.*).*)?")
              || (isStashed && !deed.text().matches("git stash (pop|apply|drop).*"));
      isElsewhere |= isStashed && deed.checks();
    }
    return isElsewhere;
  }

  private static Mark.Act.End endOf(ToolFinished done) {
    return done.ok()
        ? Mark.Act.End.OK
        : Pace.wasMalformed(done)
            ? Mark.Act.End.MALFORMED
            : done.exitCode() == null && done.output().contains("\n[ended after ")
                ? Mark.Act.End.TIMED_OUT
                : Mark.Act.End.FAILED;
  }

  boolean hasMade(String path) {
    return footprints.hasMade(path);
  }

  List<String> pathsOf(Deed deed) {
    return footprints.pathsOf(deed);
  }

  /**
   * The files that differ from the base: as captured if that is current, and else as far as the
   * calls show.
   */
  List<Mark.Edit> change() {
    Map<String, Mark.Edit> files = new LinkedHashMap<>();
    edits.stream()
        .filter(edit -> !edit.path().startsWith("/"))
        .forEach(edit ->
            files.merge(
                edit.path(),
                edit,
                (old, now) ->
                    new Mark.Edit(
                        now.record(),
                        now.path(),
                        now.fate() == Diff.Fate.DELETED ? now.fate() : old.fate(),
                        old.lines() + now.lines())));
    int captured = recordOf(ChangeCaptured.class);
    if (captured < recordOf(ToolFinished.class) || captured == 0) {
      return files.values().stream()
          .filter(edit -> edit.fate() != Diff.Fate.DELETED || !hasMade(edit.path()))
          .toList();
    }
    return Diff.parse(latest(ChangeCaptured.class).orElseThrow().patch()).files().stream()
        .map(file ->
            new Mark.Edit(
                files.containsKey(file.path()) ? files.get(file.path()).record() : captured,
                file.path(),
                file.fate(),
                file.added().size() + file.removed().size()))
        .toList();
  }

  Roles roles() {
    return roles;
  }

  Role roleOf(String path) {
    return roleOf.computeIfAbsent(
        path, _ -> Clues.SCRATCH.matches(path) ? Role.OTHER : roles.of(path));
  }

  boolean isSource(Mark.Edit edit) {
    return roleOf(edit.path()) == Role.SOURCE;
  }

  /** The last edit that could change what a probe shows. */
  Optional<Mark.Edit> lastEdit() {
    return edits.after(0).reversed().stream()
        .filter(edit ->
            !(hasSuite()
                && hasMade(edit.path())
                && roleOf(edit.path()) == Role.OTHER
                && !roles.isManifest(edit.path())))
        .filter(edit ->
            !roles.isProse(edit.path())
                && !Clues.SCRATCH.matches(edit.path())
                && !edit.path().endsWith(".log"))
        .filter(edit ->
            edit.fate() != Diff.Fate.DELETED
                || (!hasMade(edit.path()) && roleOf(edit.path()) != Role.OTHER))
        .findFirst();
  }

  /** The probes that saw the files as they are in the end. */
  List<Probe> finalProbes() {
    return probes.after(lastEdit().map(edit -> edit.record() - 1).orElse(0));
  }

  /** The stretches that edit source. */
  List<Stretch> stretches() {
    return Stretch.of(edits, probes).stream()
        .filter(stretch -> stretch.edits().stream().anyMatch(this::isSource))
        .toList();
  }

  Mark.Edit firstSource(Stretch stretch) {
    return stretch.edits().stream().filter(this::isSource).findFirst().orElseThrow();
  }

  /** Whether a line with one of the labels was written between two records. */
  boolean says(Set<String> labels, int from, int to) {
    return notes.between(from, to).stream().anyMatch(note -> labels.contains(note.label()));
  }

  /** The calls that ran and did more than keep the books. */
  long realCalls() {
    return acts.stream()
        .filter(act ->
            !BOOKKEEPING.contains(act.tool())
                && act.end() != Mark.Act.End.MALFORMED
                && act.end() != Mark.Act.End.DENIED)
        .count();
  }

  /** What the ratchet's checks held against the change; nothing if none of them has seen it. */
  Optional<List<Mark>> findings(Predicate<Finding> wanted, String... names) {
    List<Entry> ran = Stream.of(names).filter(checks::containsKey).map(checks::get).toList();
    return Optional.of(
            ran.stream()
                .flatMap(entry ->
                    ((CheckFinished) entry.event())
                        .findings().stream()
                            .filter(wanted.and(Finding::blocks))
                            .<Mark>map(finding -> new Mark.Plain(entry.seq(), finding.text())))
                .toList())
        .filter(_ -> !ran.isEmpty());
  }

  boolean hasSuite() {
    return !suites.isEmpty();
  }

  /** Whether the model was given a profile's method, and so was asked for labelled lines. */
  boolean isBriefed() {
    return recordOf(PreflightTaken.class) > 0;
  }

  boolean isReminded() {
    return isReminded;
  }

  <E extends Event> Optional<E> latest(Class<E> type) {
    return Optional.ofNullable(last.get(type)).map(entry -> type.cast(entry.event()));
  }

  /** The number of the latest such record, or 0. */
  int recordOf(Class<? extends Event> type) {
    return Optional.ofNullable(last.get(type)).map(Entry::seq).orElse(0);
  }

  OptionalInt firstOf(Class<? extends Event> type) {
    return Stream.ofNullable(first.get(type)).mapToInt(Entry::seq).findFirst();
  }
}
