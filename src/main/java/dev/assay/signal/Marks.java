package dev.assay.signal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Marks in the order of their records. */
final class Marks<T extends Mark> {
  private final List<T> all = new ArrayList<>();

  void add(T mark) {
    all.add(mark);
  }

  Stream<T> stream() {
    return all.stream();
  }

  List<T> after(int record) {
    return between(record, Integer.MAX_VALUE);
  }

  /** Neither end is included. */
  List<T> between(int from, int to) {
    int start = countUpTo(from);
    return all.subList(start, Math.max(start, countUpTo(to - 1)));
  }

  private int countUpTo(int record) {
    int low = 0;
    for (int high = all.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (all.get(middle).record() <= record) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
