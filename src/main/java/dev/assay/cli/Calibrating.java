package dev.assay.cli;

import static java.util.stream.Collectors.partitioningBy;

import dev.assay.command.Doctor;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.exec.Trash;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.ModelChosen;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.model.Lineup;
import dev.assay.model.ModelException;
import dev.assay.projection.Narration;
import dev.assay.projection.Row;
import dev.assay.projection.Spending;
import dev.assay.projection.Tally;
import dev.assay.routing.GoldenCase;
import dev.assay.routing.RewardLog;
import dev.assay.routing.Scorecard;
import dev.assay.routing.Showing;
import dev.assay.session.Job;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * {@code assay calibrate}: has each model do each golden case in a fresh folder, as an ordinary
 * run.
 */
final class Calibrating {
  private static final Map<Setting, String> PINNED =
      Map.of(
          Setting.TEMPERATURE,
          "0.2",
          Setting.TOP_P,
          "0.95",
          Setting.MAX_STEPS,
          "30",
          Setting.ATTEMPTS,
          "2");

  private final Host host;
  private final Args args;
  private final Project project;
  private final Printout report;
  private Tally spent = Tally.NONE;

  Calibrating(Host host, Args args, Project project) {
    this.host = host;
    this.args = args;
    this.project = project;
    this.report = new Printout(host, args);
  }

  Exit run() throws IOException, ModelException, InterruptedException {
    if (args.has(Flag.ADD_CASE)) {
      report.print(new Row("added", add(args.find(Flag.ADD_CASE).orElseThrow()).toString()));
      return Exit.OK;
    }
    int repeats = args.count(Flag.REPEATS, 3);
    List<GoldenCase> cases = cases();
    List<String> models = models();
    requireSandbox();
    Path temporary = Trash.temporary(host.environment());
    Path root = temporary.resolve("project");
    Exit exit = Exit.OK;
    List<Row> cards = new ArrayList<>();
    try {
      for (String model : models) {
        List<Showing> showings = new ArrayList<>();
        Exit own = exit == Exit.CANCELLED ? exit : measure(model, cases, repeats, root, showings);
        exit = own == Exit.OK ? exit : own;
        cards.addAll(showings.isEmpty() ? List.of() : Scorecard.of(showings));
      }
    } finally {
      Trash.delete(temporary);
      Trash.delete(Store.folderFor(project.folders(), root));
    }
    report.print(cards);
    report.print(new Row("in all", spent.describe()));
    return exit;
  }

  private Path add(String given) throws IOException {
    if (given.endsWith(".toml") && !given.matches("(?s).*\\s[^/]*")) {
      if (!Files.isRegularFile(host.path(given))) {
        throw new UsageException(given + " does not exist");
      }
      return GoldenCase.add(host.path(given), project.folders());
    }
    return GoldenCase.add(
        given,
        project.root(),
        Inventory.of(project.policy(), project.programs(), project.folders()).atBase().files(),
        project.folders());
  }

  private List<GoldenCase> cases() {
    Glob wanted = Glob.of(args.has(Flag.CASES) ? args.globs(Flag.CASES) : List.of("*"));
    Map<Boolean, List<GoldenCase>> runnable =
        GoldenCase.all(project.folders()).stream()
            .filter(each -> wanted.matches(each.name()))
            .collect(
                partitioningBy(each ->
                    each.requires().stream()
                        .allMatch(program -> project.programs().find(program).isPresent())));
    List<GoldenCase> left = runnable.getOrDefault(false, List.of());
    if (!left.isEmpty()) {
      report.print(
          new Row(
              "left out",
              Words.count(left.size(), "case")
                  + ", for want of "
                  + Words.some(
                      left.stream()
                          .flatMap(each -> each.requires().stream())
                          .distinct()
                          .toList())));
    }
    return Optional.ofNullable(runnable.get(true))
        .filter(cases -> !cases.isEmpty())
        .orElseThrow(() -> new UsageException("No case is left to run"));
  }

  /** Each is opened first, so that a wrong name costs no run. */
  private List<String> models() throws ModelException {
    List<String> names = new ArrayList<>();
    for (String given : args.find(Flag.MODELS).orElse("").split(",", -1)) {
      if (!given.isBlank()) {
        names.add(project.models().named(given.strip()).name());
      }
    }
    String url = args.settings().get(Setting.BASE_URL);
    if (url != null
        && !names.stream()
            .allMatch(name ->
                project
                    .models()
                    .vendor(project.models().prefix(name).orElseThrow())
                    .url()
                    .equals(url))) {
      throw new UsageException(
          "--base-url is for one provider, which --provider names; every model has to be of that"
              + " one");
    }
    return names.isEmpty() ? List.of(project.models().open().name()) : names;
  }

  /** Nobody approves these calls. */
  private void requireSandbox() throws IOException {
    String problem = Doctor.testSandbox(project.preferences(), project.programs()).problem();
    if (!problem.isEmpty()) {
      throw new UsageException(
          "Calibration runs a model's commands unasked, and there is no sandbox: "
              + problem
              + ". --sandbox off goes on without");
    }
  }

  private Exit measure(
      String model, List<GoldenCase> cases, int repeats, Path root, List<Showing> showings)
      throws IOException, ModelException, InterruptedException {
    for (int repeat = 1; repeat <= repeats; repeat++) {
      for (GoldenCase each : cases) {
        if (project
            .settings()
            .find(Setting.MAX_COST)
            .filter(limit -> spent.nanodollars() >= Tally.nanodollars(limit))
            .isPresent()) {
          report.print(
              new Row("stopped", "--max-cost is reached, which holds for the whole calibration"));
          return Exit.STOPPED;
        }
        Trash.delete(root);
        each.layOut(root);
        Project trial = Project.open(host, root, flags(repeat));
        // The model is reached as the person's own project would reach it.
        Lineup lineup =
            new Lineup(
                project
                    .models()
                    .with(
                        project.preferences().with(flags(repeat)),
                        project.preferences().environment())
                    .named(model));
        // A model can talk without end, and no watchdog minds that.
        CompletableFuture<Boolean> overdue =
            new CompletableFuture<Boolean>()
                .completeOnTimeout(true, args.count(Flag.CASE_TIMEOUT_SEC, 600), TimeUnit.SECONDS);
        Records run =
            new Sessions(host, args, trial).unwatched(new Job.Task(each.task()), lineup, overdue);
        boolean isOverdue = overdue.getNow(false);
        spent = spent.plus(Spending.of(run));
        RunEnded end =
            run.last(RunEnded.class).orElse(new RunEnded(Stop.ERROR, "it left no bundle"));
        if ((end.stop() == Stop.CANCELLED && !isOverdue)
            || end.stop() == Stop.ERROR
            || (end.stop() == Stop.BUDGET && run.last(ModelReplied.class).isEmpty())) {
          // That says nothing of how well the model works, so it is not scored.
          report.print(new Row("stopped", model + ": " + Narration.of(end)));
          return end.stop() == Stop.CANCELLED ? Exit.CANCELLED : Exit.STOPPED;
        }
        boolean isVerified =
            run.last(VerdictReached.class)
                .filter(verdict -> verdict.verdict() == Verdict.VERIFIED)
                .isPresent();
        boolean solved = isVerified && passesItsCheck(each, root, lineup);
        Showing showing =
            Showing.of(
                run,
                Optional.of(project.models().vendor("local").url()),
                each.kind(),
                new Showing.Sitting(
                    each.name(),
                    repeat,
                    run.last(ModelChosen.class).map(ModelChosen::sampling).orElse(""),
                    solved));
        new RewardLog(project.folders()).add(showing);
        showings.add(showing);
        report.print(
            new Row(
                showings.size() + "/" + repeats * cases.size(),
                model
                    + " "
                    + each.name()
                    + ": "
                    + Words.of(showing.verdict())
                    + (isOverdue
                        ? ", out of time"
                        : isVerified && !solved ? ", but missed the task" : "")
                    + ", "
                    + Narration.time(showing.millis())),
            showing);
      }
    }
    return Exit.OK;
  }

  private Map<Setting, String> flags(int repeat) {
    Map<Setting, String> flags = new HashMap<>(PINNED);
    flags.putAll(args.settings());
    flags.keySet().removeAll(Args.OF_THE_MODEL);
    int firstSeed = Integer.parseInt(flags.getOrDefault(Setting.SEED, "1"));
    flags.putAll(
        Map.of(
            Setting.PERM,
            "yolo",
            Setting.SEED,
            String.valueOf(firstSeed + repeat - 1),
            Setting.OPEN_EVIDENCE,
            "false"));
    return flags;
  }

  private boolean passesItsCheck(GoldenCase each, Path root, Lineup lineup)
      throws IOException, ModelException, InterruptedException {
    if (each.check().isEmpty()) {
      return true;
    }
    Trash.delete(root.resolve(Settings.FILE));
    Files.writeString(root.resolve(Settings.FILE), each.checkSettings());
    return new Sessions(host, args, Project.open(host, root, flags(1)))
        .unwatched(new Job.Gates("Check " + each.name()), lineup, new CompletableFuture<>())
        .last(GateFinished.class)
        .filter(gate -> gate.status() == GateStatus.PASSED)
        .isPresent();
  }
}
