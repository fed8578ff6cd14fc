package dev.assay.cli;

import static java.util.stream.Collectors.toSet;

import dev.assay.bench.Problem;
import dev.assay.config.Setting;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Records;
import dev.assay.model.ModelException;
import dev.assay.model.Vendor;
import dev.assay.ui.JsonLines;
import dev.assay.workspace.Store;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** {@code assay solve}: one problem from a harness, with the answer on the last line. */
final class Solving {
  // A harness's tasks must be independent of each other, and their installs are slow.
  private static final Map<String, String> FOR_ANY =
      Map.of(
          Setting.EXPERIENCE.flag(),
          "false",
          Setting.MEMORY.flag(),
          "false",
          Setting.COMMAND_TIMEOUT_SEC.flag(),
          "300");
  private static final Map<String, String> FOR_A_STEP =
      Map.of(Setting.MIN_TOOL_CALLS.flag(), "0", Setting.REMINDER.flag(), "false");

  private Solving() {}

  static Exit run(Host host, Args given) throws IOException, ModelException, InterruptedException {
    Problem problem = host.read(given.operand(), "The problem on standard input", Problem::read);
    Set<String> providers =
        Project.open(host, given).models().vendors().stream().map(Vendor::name).collect(toSet());
    Args args = given.under(FOR_ANY, host).under(problem.isAStep() ? FOR_A_STEP : Map.of(), host);
    Map<Setting, String> settings = new HashMap<>(args.settings());
    problem
        .model(providers::contains)
        .ifPresent(model -> settings.putIfAbsent(Setting.MODEL, model));
    args = new Args(args.command(), args.operand(), args.flags(), settings);
    JsonLines lines = new JsonLines(host.out());
    Project project = Project.open(host, args);
    Sessions sessions = new Sessions(host, args, project);
    Exit exit = sessions.headless(problem.job(), lines);
    Optional<Records> run = sessions.lastRun();
    if (run.isPresent()) {
      ObjectNode answer = problem.answer(run.get());
      lines.print(
          problem.wantsAPatch() ? answer.put("patch", exactPatch(project, run.get())) : answer);
    }
    return exit;
  }

  /** The ledger's would not apply where a line near the change looks like a secret. */
  private static String exactPatch(Project project, Records run) throws IOException {
    Optional<ChangeCaptured> change = run.last(ChangeCaptured.class);
    return change.isEmpty()
        ? ""
        : Store.patch(
            project.programs(),
            project.folders(),
            project.policy(),
            _ -> run.last(BaseSealed.class).orElseThrow().tree(),
            change.get().tree());
  }
}
