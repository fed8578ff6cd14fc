package dev.assay.gate.audit;

import dev.assay.verify.Words;
import java.util.List;

/**
 * What a detector flags. {@code line} is in the new file, or for what is gone, near it.
 *
 * @param also the other places of which exactly the same is said
 */
public record Suspicion(String rule, String path, int line, String message, List<Place> also) {
  /** A line of a file. */
  public record Place(String path, int line) {}

  public String describe() {
    return path
        + ":"
        + line
        + " "
        + rule
        + ": "
        + message
        + (also.isEmpty()
            ? ""
            : "; also at "
                + Words.some(also.stream().map(place -> place.path + ":" + place.line).toList()));
  }
}
