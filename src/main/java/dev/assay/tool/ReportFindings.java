package dev.assay.tool;

import dev.assay.ledger.Event.ReviewNoted;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Severity;
import dev.assay.model.ToolSpec;
import dev.assay.verify.Words;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Records a review's findings, worst first, once each is known to point at a line that exists. */
public record ReportFindings(Ledger ledger, PathPolicy policy) implements Tool {
  private static final int MOST = 100;

  @Override
  public ToolSpec spec() {
    ObjectNode severity = Schema.text();
    Arrays.stream(Severity.values()).map(Words::of).forEach(severity.putArray("enum")::add);
    return new Schema()
        .required(
            "findings",
            Schema.listOf(
                new Schema()
                    .required("severity", severity)
                    .required("path", Schema.text())
                    .optional(
                        "line",
                        Schema.number("As the file is now; none for a whole or absent file"))
                    .required(
                        "text", Schema.text("What goes wrong, for which input, and the remedy"))
                    .node()))
        .of("report_findings", "Report all that the review found.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException, IOException {
    if (arguments.list("findings").size() > MOST) {
      throw new ToolException("Report the worst " + MOST + " at most.");
    }
    List<ReviewNoted> notes = new ArrayList<>();
    for (JsonNode item : arguments.list("findings")) {
      notes.add(note(new Arguments(item)));
    }
    notes.sort(Comparator.comparing(ReviewNoted::severity));
    return new Prepared(() -> {
      notes.forEach(note -> ledger.append(Provenance.MODEL, note));
      return Result.of(
          "Recorded "
              + Words.count(notes.size(), "finding")
              + ". The person sees them, so do not repeat them.");
    });
  }

  private ReviewNoted note(Arguments finding) throws ToolException, IOException {
    Severity severity =
        Words.find(Severity.class, finding.text("severity").toLowerCase(Locale.ROOT))
            .orElseThrow(() ->
                new ToolException("The argument severity must be critical, high, medium or low."));
    Path file = policy.resolve(finding.text("path"));
    int line = Math.max(0, finding.number("line", 0));
    if (line > 0 && !hasLine(file, line)) {
      throw new ToolException(
          finding.text("path")
              + " has no line "
              + line
              + " in the workspace. Nothing was recorded; correct it, or give no line.");
    }
    return new ReviewNoted(severity, policy.name(file), line, finding.text("text"));
  }

  private boolean hasLine(Path file, int line) throws IOException {
    if (!policy.isInside(file) || policy.isOffLimits(file) || !Files.isRegularFile(file)) {
      return false;
    }
    try (Lines lines = new Lines(file)) {
      while (lines.next()) {
        if (lines.number() == line) {
          return true;
        }
      }
      return false;
    }
  }
}
