package dev.assay.gate.audit;

import dev.assay.gate.change.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
      Map<String, Set<Suspicion.Place>> found = new LinkedHashMap<>();
      detector.inspect(
          change,
          (file, line, message) ->
              found
                  .computeIfAbsent(message, _ -> new LinkedHashSet<>())
                  .add(new Suspicion.Place(file.path(), Math.max(1, line))));
      found.forEach((message, places) -> {
        Suspicion.Place first = places.iterator().next();
        flags.add(
            new Suspicion(
                detector.name(),
                first.path(),
                first.line(),
                message,
                places.stream().skip(1).toList()));
      });
    }
    return flags.stream()
        .sorted(Comparator.comparing(Suspicion::path).thenComparingInt(Suspicion::line))
        .toList();
  }
}
