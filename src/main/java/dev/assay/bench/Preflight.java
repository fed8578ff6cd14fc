package dev.assay.bench;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.context.Demands;
import dev.assay.context.Profile;
import dev.assay.context.Sheet;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Shell;
import dev.assay.gate.change.Roles;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Records;
import dev.assay.projection.Standing;
import dev.assay.signal.Deed;
import dev.assay.signal.Doing;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * A read-only look at the workspace, so that a benchmark's first steps need not go on finding the
 * way.
 */
public final class Preflight {
  private static final Table SOUGHT = Resources.toml(Preflight.class, "preflight.toml");
  private static final int MOST_LISTED = 40;
  private static final int MOST_READ = 20;
  private static final Pattern ASSIGNED = Pattern.compile("(?m)^(?:export )?([A-Z][A-Z0-9_]*)=");

  private final PathPolicy policy;
  private final Toolchains toolchains;
  private final Set<String> files;
  private final Map<String, List<String>> sections = new LinkedHashMap<>();
  private final List<String> answers;
  private final List<String> unread = new ArrayList<>();
  private final List<String> requirements = new ArrayList<>();
  private final Set<String> ciChecks = new LinkedHashSet<>();

  /** {@code shell} is the model's own, so a toolchain is found as the model will find it. */
  public Preflight(
      Records run, Set<String> files, PathPolicy policy, Shell shell, Cancellation cancellation)
      throws IOException {
    this.policy = policy;
    this.files = files;
    this.toolchains = new Toolchains(shell, policy.root(), cancellation);
    List<Gate> gates = run.last(BaseSealed.class).map(BaseSealed::gates).orElse(List.of());
    Roles roles = new Roles(gates);
    findRequirements(run.start().task());
    add(
        "Manifests",
        files.stream()
            .filter(
                path -> path.chars().filter(c -> c == '/').count() <= 2 && roles.isManifest(path)));
    add("Files of the task's environment", matching("harness_files").stream());
    List<String> setUp = setUp();
    add("Set-up, if dependencies are missing", setUp.stream());
    add("Checks, which the harness also runs when you stop", gates.stream().map(Gate::command));
    add(
        "Package scripts",
        Jsons.parse(read("package.json")).stream()
            .flatMap(json -> json.path("scripts").propertyStream())
            .map(Map.Entry::getKey));
    findCi();
    findMismatches(setUp);
    answers =
        files.stream()
            .filter(
                Profile.of(run)
                    .answersTo(run.start().task() + "\n" + String.join("\n", requirements)))
            .toList();
    add("Do not open these, which may hold the answer", answers.stream());
    add("Could not be read", unread.stream());
  }

  private void add(String title, Stream<String> items) {
    List<String> all = items.toList();
    sections.put(
        title,
        all.size() <= MOST_LISTED
            ? all
            : Stream.concat(
                    all.stream().limit(MOST_LISTED),
                    Stream.of("and " + (all.size() - MOST_LISTED) + " more"))
                .toList());
  }

  private List<String> matching(String key) {
    return files.stream().filter(Glob.of(SOUGHT.texts(key))::matches).limit(MOST_READ).toList();
  }

  /** Empty for a file that is not there, or that the model could not read either. */
  private String read(String path) {
    try {
      return files.contains(path)
              && policy.isAtHand(policy.resolve(path))
              && policy.denial(path).isEmpty()
          ? Sheet.text(policy.resolve(path))
          : "";
    } catch (IOException e) {
      unread.add(path + ": " + e.getMessage());
      return "";
    }
  }

  private void findRequirements(String task) {
    Map<String, String> texts = new LinkedHashMap<>(Map.of("task", task));
    matching("task_files").forEach(path -> texts.put(path, read(path)));
    List<String> placed = new ArrayList<>();
    texts.forEach((place, text) ->
        Demands.in(text)
            .forEach(demand -> {
              requirements.add(demand.text());
              placed.add(place + ":" + demand.line() + " " + demand.text());
            }));
    add("Files that state the task", texts.keySet().stream().skip(1));
    add("Requirements, by line; there may be more", placed.stream());
  }

  private List<String> setUp() {
    Map<String, String> commands = new LinkedHashMap<>();
    SOUGHT.tables("set_up").stream()
        .filter(way -> files.contains(way.text("file")))
        .forEach(way -> commands.putIfAbsent(way.text("ecosystem"), way.text("command")));
    return List.copyOf(commands.values());
  }

  private void findCi() {
    List<String> steps = new ArrayList<>();
    Set<String> variables = new TreeSet<>();
    Set<String> images = new TreeSet<>();
    for (String path : matching("ci_files")) {
      try {
        Workflow workflow = Workflow.read(path, read(path));
        for (String command : workflow.commands()) {
          List<Deed> deeds = Deed.in(command);
          boolean checks =
              deeds.stream().anyMatch(deed -> deed.does(Doing.TESTS) || deed.does(Doing.LINTS));
          if (checks
              || deeds.stream()
                  .anyMatch(deed -> deed.does(Doing.SETS_UP) || deed.does(Doing.SCRIPTS))) {
            steps.add(path + ": " + command);
          }
          if (checks && ciChecks.size() < MOST_LISTED) {
            ciChecks.add(command);
          }
        }
        variables.addAll(workflow.variables());
        images.addAll(workflow.images());
      } catch (JacksonException e) {
        unread.add(path + ": " + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
      }
    }
    matching("variable_files")
        .forEach(path ->
            ASSIGNED.matcher(read(path)).results().forEach(name -> variables.add(name.group(1))));
    Map<String, String> environment = toolchains.shell().environment();
    add("CI steps", steps.stream());
    add("CI images and services", images.stream());
    add(
        "Variables that the project uses",
        variables.stream()
            .map(name -> name + (environment.containsKey(name) ? " (set)" : " (not set)")));
    add(
        "Set here, and bearing on the network",
        SOUGHT.texts("offline_variables").stream().filter(environment::containsKey));
  }

  private void findMismatches(List<String> setUp) throws IOException {
    List<String> found = new ArrayList<>();
    setUp.forEach(command -> toolchains.missing(command).ifPresent(found::add));
    for (Table declaration : SOUGHT.tables("toolchains")) {
      toolchains.mismatch(declaration, read(declaration.text("file"))).ifPresent(found::add);
    }
    Stream.of(".venv", "venv")
        .filter(folder ->
            Files.exists(policy.root().resolve(folder + "/pyvenv.cfg"))
                && !toolchains.shell().environment().containsKey("VIRTUAL_ENV"))
        .forEach(folder -> found.add(folder + " is not active; use " + folder + "/bin/python"));
    add("Toolchain mismatches", found.stream());
  }

  public PreflightTaken facts(int leastCalls, boolean researches) {
    return new PreflightTaken(
        List.copyOf(requirements),
        List.copyOf(ciChecks),
        answers.stream().limit(MOST_LISTED).toList(),
        leastCalls,
        researches);
  }

  public String text() {
    return sections.entrySet().stream()
        .map(section -> Standing.listed(section.getKey(), section.getValue()))
        .filter(text -> !text.isEmpty())
        .collect(
            joining("\n", "The workspace has " + Words.count(files.size(), "file") + ".\n", ""));
  }
}
