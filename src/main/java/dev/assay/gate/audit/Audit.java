package dev.assay.gate.audit;

import dev.assay.gate.change.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The registry of detectors. */
public final class Audit {
  public static final List<Detector> DETECTORS =
      List.of(
          new ErrorSwallow(),
          new MockOfHallucination(),
          new NoOpFix(),
          new FakeRefactor(),
          new CoverageErosion(),
          new TestRelaxation(),
          new AssertionStrip(),
          new TypeSuppression(),
          new CommentOnlyFix(),
          new LostContext(),
          new DeadBranch());

  private Audit() {}

  public static List<Suspicion> of(Change change) throws IOException {
    List<Suspicion> flags = new ArrayList<>();
    for (Detector detector : DETECTORS) {
      detector.inspect(
          change,
          (file, line, message) ->
              flags.add(new Suspicion(detector.name(), file.path(), Math.max(1, line), message)));
    }
    return flags.stream()
        .distinct()
        .sorted(Comparator.comparing(Suspicion::path).thenComparingInt(Suspicion::line))
        .toList();
  }
}
