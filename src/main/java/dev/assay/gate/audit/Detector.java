package dev.assay.gate.audit;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import java.io.IOException;

/** One kind of shortcut. */
public interface Detector {
  /** Hears of each place that is found. */
  interface Flagger {
    void flag(FileChange file, int line, String message);
  }

  String name();

  /** What it looks for, in a sentence. */
  String description();

  void inspect(Change change, Flagger flagger) throws IOException;
}
