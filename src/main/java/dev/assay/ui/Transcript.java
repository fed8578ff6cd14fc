package dev.assay.ui;

import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.projection.Narration;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.session.Conclusion;
import dev.assay.session.Prompt;
import dev.assay.session.Update;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fold of a feed's updates: every run's actions with the remarks between them. Owned by the UI
 * thread.
 */
public final class Transcript {
  /** Rows that are still running are among the last, and may yet come to match a filter. */
  private static final int UNSETTLED_ROWS = 64;

  private record Chapter(RunView view, @Nullable Records records) {}

  /** A run, and how it came out if it has. */
  record Work(RunView view, Optional<Conclusion> conclusion) {}

  /** A row of a run, which its result may replace, or a remark. */
  private record Slot(Chapter chapter, int index, @Nullable Row remark) {
    Item item() {
      return remark == null
          ? new Item(chapter.view.actions().get(index), chapter.records)
          : new Item(remark, remark.records().isEmpty() ? null : chapter.records, true);
    }
  }

  private final List<Slot> slots = new ArrayList<>();
  private final List<Chapter> chapters = new ArrayList<>(List.of(new Chapter(new RunView(), null)));
  private final List<Integer> matches = new ArrayList<>();
  private final Map<Class<? extends Event>, Slot> latest = new HashMap<>();
  private final @Nullable Transcript parent;
  private Workers workers = new Workers(this);
  private String searched = "";
  private int searchedUpTo;
  private int searchedAt = -1;
  private int version;
  private boolean isAwaiting;
  private Map.@Nullable Entry<List<Object>, RunView> past;
  private Optional<Conclusion> conclusion = Optional.empty();
  private Optional<Work> earlierWork = Optional.empty();
  private Optional<Prompt> prompt = Optional.empty();

  public Transcript() {
    this.parent = null;
  }

  /** For a worker, whose questions are put by its parent. */
  Transcript(Transcript parent) {
    this.parent = parent;
  }

  /** Its parent's, if it is a worker's. */
  Transcript top() {
    return requireNonNullElse(parent, this);
  }

  /** Those of the latest run. */
  Workers workers() {
    return workers;
  }

  public void accept(Update update) {
    version++;
    isAwaiting &= !(update instanceof Update.Began || update instanceof Update.Returned);
    switch (update) {
      case Update.Began(Records records) -> {
        if (!slots.isEmpty()) {
          remark(new Row("", ""));
        }
        earlierWork = work();
        chapters.add(new Chapter(new RunView(), records));
        workers = new Workers(this);
        conclusion = Optional.empty();
      }
      case Update.Recalled(Records records, int size, Optional<Conclusion> ended) -> {
        accept(new Update.Began(records));
        records.all().limit(size).map(Update.Recorded::new).forEach(this::accept);
        conclusion = ended;
      }
      case Update.Recorded(Entry entry) -> {
        int known = view().actions().size();
        view().accept(entry);
        workers.accept(entry);
        if (view().actions().size() > known
            && (!isOwnCommand()
                || entry.event() instanceof ToolCalled
                || Narration.isOutcomeOfACommand(entry.event()))) {
          slots.add(new Slot(chapters.getLast(), known, null));
          latest.put(entry.event().getClass(), slots.getLast());
        }
      }
      case Update.Finished(Conclusion ended) -> conclusion = Optional.of(ended);
      case Update.Told(Page page) -> page.rows().forEach(this::remark);
      case Update.Prompted(Optional<Prompt> asked) -> prompt = asked;
      case Update.Wanted(Update.View view) when view == Update.View.EMPTY -> {
        slots.clear();
        workers = new Workers(this);
        latest.clear();
        searched = "";
        chapters.subList(1, chapters.size()).clear();
        earlierWork = Optional.empty();
        conclusion = Optional.empty();
      }
      case Update.Wanted _,
          Update.Progressed _,
          Update.Returned _,
          Update.Idle _,
          Update.Reconfigured _,
          Update.Closed _ -> {}
    }
  }

  private void remark(Row row) {
    slots.add(new Slot(chapters.getLast(), 0, row));
  }

  /** The latest run. */
  public RunView view() {
    return chapters.getLast().view;
  }

  /** The latest run, passing over those commands of the person's own that changed nothing. */
  Optional<Work> work() {
    boolean isAside =
        isOwnCommand()
            && view()
                .latest(ChangeCaptured.class)
                .filter(change -> !change.files().isEmpty())
                .isEmpty();
    return isAside ? earlierWork : records().map(_ -> new Work(view(), conclusion));
  }

  /** That run's, or else the latest's. */
  RunView workView() {
    return work().map(Work::view).orElseGet(this::view);
  }

  Optional<Records> records() {
    return Optional.ofNullable(chapters.getLast().records);
  }

  /** How the latest run came out, once it has. */
  public Optional<Conclusion> conclusion() {
    return conclusion;
  }

  boolean isRunning() {
    return records().isPresent() && conclusion.isEmpty();
  }

  /**
   * Whether the latest run is a command of the person's own, which has no verdict worth showing.
   */
  boolean isOwnCommand() {
    return view().latest(RunStarted.class).filter(run -> run.kind() == RunKind.COMMAND).isPresent();
  }

  /** Notes that a task has been sent, and is yet to begin. */
  void await(boolean sent) {
    isAwaiting = sent;
  }

  boolean isAwaiting() {
    return isAwaiting;
  }

  Optional<Asking> asking() {
    return parent != null
        ? parent.asking()
        : prompt
            .map(Asking::of)
            .or(() ->
                view().question().map(question -> Asking.of(question.record(), question.asked())));
  }

  /** The last row that began with such an event. */
  Optional<Item> last(Class<? extends Event> type) {
    return Optional.ofNullable(latest.get(type)).map(Slot::item);
  }

  /**
   * The actions that pass a filter. What it costs to get one does not depend on how many there are.
   */
  List<Item> actions(String wanted, boolean inRecords) {
    if (wanted.isEmpty()) {
      return listOf(slots.size(), index -> slots.get(index).item());
    }
    if (!searched.equals(inRecords + wanted) || searchedAt != version) {
      int from =
          searched.equals(inRecords + wanted) ? Math.max(0, searchedUpTo - UNSETTLED_ROWS) : 0;
      matches.removeIf(index -> index >= from);
      IntStream.range(from, slots.size())
          .filter(index -> slots.get(index).item().mentions(wanted, inRecords))
          .forEach(matches::add);
      searched = inRecords + wanted;
      searchedUpTo = slots.size();
      searchedAt = version;
    }
    return listOf(matches.size(), index -> slots.get(matches.get(index)).item());
  }

  private static List<Item> listOf(int size, IntFunction<Item> item) {
    return new AbstractList<>() {
      @Override
      public Item get(int index) {
        return item.apply(index);
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  /** Where a record of a run is among all the actions, or else the last row before it. */
  int indexOf(Records records, int record) {
    for (int index = slots.size() - 1; index > 0; index--) {
      Item item = slots.get(index).item();
      if (slots.get(index).remark == null
          && records.equals(item.records())
          && (item.row().records().getLast() == record
              || (item.row().records().getFirst() <= record
                  && item.row().records().getLast() < record))) {
        return index;
      }
    }
    return 0;
  }

  /**
   * How plan, gates and status stood at an action. Only the few records that move them are read.
   */
  RunView viewAt(Item action) {
    Records records = action.records();
    Optional<Chapter> chapter =
        chapters.stream()
            .filter(each -> records != null && records.equals(each.records))
            .findFirst();
    if (records == null || chapter.isEmpty()) {
      return view();
    }
    List<Integer> milestones = chapter.get().view.milestones();
    int found = Collections.binarySearch(milestones, action.row().records().getLast());
    int count = found >= 0 ? found + 1 : -found - 1;
    if (past == null || !past.getKey().equals(List.of(records, count))) {
      RunView then = new RunView();
      milestones.subList(0, count).forEach(seq -> then.accept(records.get(seq)));
      past = Map.entry(List.of(records, count), then);
    }
    return past.getValue();
  }
}
