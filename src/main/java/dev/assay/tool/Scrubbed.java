package dev.assay.tool;

import dev.assay.ledger.Scrubber;
import java.util.ArrayList;
import java.util.List;

/** Keeps scrub markers, which the model sees in place of secrets, out of the person's files. */
public final class Scrubbed {
  private Scrubbed() {}

  public static void refuseNewMarkers(String before, String after) throws ToolException {
    List<String> markers = new ArrayList<>(Scrubber.markersIn(after));
    Scrubber.markersIn(before).forEach(markers::remove);
    if (!markers.isEmpty()) {
      throw new ToolException(
          markers.getFirst()
              + " stands for a secret that you cannot see or write. Leave that text as it is, or"
              + " read the value from the environment.");
    }
  }
}
