package dev.assay.projection;

import static java.util.Objects.requireNonNull;

import dev.assay.ledger.Event.CheckpointSaved;
import dev.assay.ledger.Event.FilesRestored;
import dev.assay.ledger.Event.WorkTraced;
import dev.assay.ledger.Records;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What can be undone and redone in a session, and its checkpoints. */
public final class Timeline {
  /** A change from one tree to another, but for the files that are someone else's. */
  public record Span(String from, String to, List<String> except) {}

  /**
   * An undo or a redo.
   *
   * @param runs those whose work it moves, newest first
   * @param spans the changes to take back, in that order
   * @param stopsAt the tree to which the oldest run is only cut back, if it is not undone whole
   */
  public record Move(boolean redo, List<String> runs, List<Span> spans, @Nullable String stopsAt) {}

  /** A checkpoint, with the run that it was saved in. */
  public record Checkpoint(String run, CheckpointSaved saved) {}

  private record Undone(Map<String, WorkTraced> before, FilesRestored restored) {}

  private final List<String> order = new ArrayList<>();
  private final Map<String, WorkTraced> standing = new HashMap<>();
  private final Deque<Undone> undone = new ArrayDeque<>();
  private final List<Checkpoint> checkpoints = new ArrayList<>();

  public Timeline(List<Records> runs) {
    for (Records run : runs) {
      String name = run.start().run();
      order.add(name);
      run.every(CheckpointSaved.class)
          .forEach(saved -> checkpoints.add(new Checkpoint(name, saved)));
      run.last(WorkTraced.class).ifPresent(work -> worked(name, work));
      run.last(FilesRestored.class).ifPresent(this::restored);
    }
  }

  private void worked(String run, WorkTraced work) {
    standing.put(run, work);
    if (!work.files().isEmpty()) {
      undone.clear();
    }
  }

  private void restored(FilesRestored restored) {
    if (restored.redo()) {
      Optional.ofNullable(undone.poll()).ifPresent(last -> standing.putAll(last.before()));
      return;
    }
    Map<String, WorkTraced> before = new HashMap<>(standing);
    before.keySet().retainAll(restored.runs());
    undone.push(new Undone(before, restored));
    standing.keySet().removeAll(restored.runs());
    String stop = restored.stopsAt();
    WorkTraced cut = stop == null ? null : before.get(restored.runs().getLast());
    if (stop != null && cut != null && !cut.from().equals(stop)) {
      standing.put(
          restored.runs().getLast(), new WorkTraced(cut.from(), stop, cut.files(), cut.others()));
    }
  }

  /**
   * Takes back the last task that changed anything; with {@code all}, also what changed between its
   * calls.
   */
  public Optional<Move> undo(boolean all) {
    return order.reversed().stream()
        .filter(standing::containsKey)
        .filter(run -> !work(run).files().isEmpty() || !work(run).others().isEmpty())
        .findFirst()
        .map(run -> undoing(List.of(run), null, all));
  }

  /** Takes back all the work since a checkpoint. */
  public Optional<Move> backTo(Checkpoint checkpoint) {
    List<String> runs =
        order.subList(order.indexOf(checkpoint.run()), order.size()).reversed().stream()
            .filter(standing::containsKey)
            .toList();
    return runs.isEmpty()
        ? Optional.empty()
        : Optional.of(
            undoing(
                runs,
                runs.getLast().equals(checkpoint.run()) ? checkpoint.saved().tree() : null,
                false));
  }

  private Move undoing(List<String> runs, @Nullable String stopsAt, boolean all) {
    return new Move(
        false,
        runs,
        runs.stream()
            .map(run ->
                new Span(
                    stopsAt != null && run.equals(runs.getLast()) ? stopsAt : work(run).from(),
                    work(run).to(),
                    all ? List.of() : work(run).others()))
            .toList(),
        stopsAt);
  }

  /** Takes back the last undo, unless a task has changed files since. */
  public Optional<Move> redo() {
    return Optional.ofNullable(undone.peek())
        .map(Undone::restored)
        .map(last ->
            new Move(
                true, last.runs(), List.of(new Span(last.from(), last.to(), List.of())), null));
  }

  private WorkTraced work(String run) {
    return requireNonNull(standing.get(run));
  }

  /** Oldest first. */
  public List<Checkpoint> checkpoints() {
    return List.copyOf(checkpoints);
  }
}
