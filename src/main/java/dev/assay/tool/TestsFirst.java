package dev.assay.tool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.assay.gate.GateEngine;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.Roles;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.Records;
import dev.assay.projection.Narration;
import dev.assay.syntax.Language;
import dev.assay.syntax.Source;
import dev.assay.verify.GateStatus;
import java.util.List;
import java.util.Optional;

/** Keeps source as it is until the harness has itself seen a test fail. */
public final class TestsFirst implements Guard {
  private final Records records;
  private final GateEngine gates;
  private final Roles roles = new Roles(List.of());
  private boolean hasFailed;

  public TestsFirst(Records records, GateEngine gates) {
    this.records = records;
    this.gates = gates;
  }

  @Override
  public Optional<String> objection(Effect effect, ToolCalled call, Tool.Prepared prepared) {
    boolean mayChangeSource =
        switch (effect) {
          case NONE, READ, FETCH -> false;
          case WRITE -> prepared.writes().stream().anyMatch(this::changesSource);
          case SHELL -> !KnownCommands.onlyReads(call.subject());
          case OUTSIDE -> true;
        };
    if (hasFailed || !mayChangeSource) {
      return Optional.empty();
    }
    // A resumed run has its failure on record, and may have mended it since.
    hasFailed =
        records.every(GateFinished.class).stream()
            .anyMatch(run -> run.purpose() == Purpose.TESTS_FIRST && isRed(run));
    List<GateFinished> runs = hasFailed ? List.of() : gates.tryTests();
    hasFailed |= runs.stream().anyMatch(TestsFirst::isRed);
    return hasFailed
        ? Optional.empty()
        : Optional.of(
            "in tdd mode no source is edited, and only commands that read are run, until a test has"
                + " failed. "
                + (runs.isEmpty()
                    ? "This project has no test gate, so none can; say that you are blocked"
                    : runs.stream()
                            .map(run -> "Gate " + run.gate() + " " + Narration.result(run))
                            .collect(joining("; "))
                        + ". Write a test that fails first"));
  }

  private static boolean isRed(GateFinished run) {
    return run.status() == GateStatus.FAILED;
  }

  private boolean changesSource(Tool.Write write) {
    return roles.of(write.path()) == Role.SOURCE
        && !(Language.of(write.path()).equals(Optional.of(Language.RUST))
            && lessTests(write.path(), write.before())
                .equals(lessTests(write.path(), write.after())));
  }

  /** Rust keeps tests inside its source files. */
  private static String lessTests(String path, byte[] bytes) {
    return new String(
            Source.parse(path, bytes)
                .map(source -> source.withInlineTests(List.of()))
                .orElse(bytes),
            ISO_8859_1)
        .strip();
  }
}
