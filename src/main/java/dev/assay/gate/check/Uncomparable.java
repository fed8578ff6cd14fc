package dev.assay.gate.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.Roles;
import dev.assay.gate.change.TestNames;
import dev.assay.gate.run.Run;
import dev.assay.ledger.Jsons;
import dev.assay.syntax.Source;
import dev.assay.workspace.Diff;
import dev.assay.workspace.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds the changes to checks of which neither a report nor a mutant can say what they did. */
final class Uncomparable {
  private static final Pattern SOLE = Pattern.compile("[\\w.]+\\.only|fit|fdescribe");
  private static final Pattern GATE_SETTING =
      Pattern.compile("^\\s*(command|blocking|report|tests)\\s*=");
  private static final Pattern TEST_SETTING =
      Pattern.compile("(?i)test|addopts|skip|exclude|ignore");
  private static final Pattern VALUE = Pattern.compile("(?U)[^\\s,;\"'\\[\\]{}]+");
  private static final Pattern SNAPSHOT_NAME = Pattern.compile("^(exports\\[`.*?`] = |# name: .*)");
  private static final List<String> RUNNER_KEYS =
      List.of("workspaces", "ava", "tap", "jest", "mocha", "c8", "nyc");

  private final Trial trial;
  private final Roles roles;

  /** Where a gate names no test, nothing shows which tests still run. */
  private final boolean isBlind;

  private final Map<String, Long> valuesRemoved;
  private final Map<String, Long> valuesAdded;

  Uncomparable(Trial trial) {
    this.trial = trial;
    this.roles = trial.change().roles();
    this.isBlind =
        trial.suites().stream().anyMatch(suite -> suite.onFinal().result().tests().isEmpty());
    this.valuesRemoved = dataValues(Diff.File::removed);
    this.valuesAdded = dataValues(Diff.File::added);
  }

  List<FileChange> files() throws IOException {
    List<FileChange> found = new ArrayList<>();
    for (FileChange file : trial.heldJudges()) {
      if (mayCheckLess(file)) {
        found.add(file);
      }
    }
    return found;
  }

  private boolean mayCheckLess(FileChange file) throws IOException {
    if (file.path().matches("(.*/)?package\\.json")) {
      return changesTestScripts(file);
    } else if (isBlind && file.role() == Role.CONFIG && !roles.isStarted(file.path())) {
      return !roles.isManifest(file.path())
          || Stream.concat(file.diff().removed().stream(), file.diff().added().stream())
              .anyMatch(line -> TEST_SETTING.matcher(line.text()).find());
    } else if (file.isParsed()) {
      return isUnreported(file) && editsTests(file);
    } else if (isData(file)) {
      boolean isBinary = file.diff().lines().isEmpty();
      return (isBinary && !file.isNew())
          || values(file.diff().removed())
              .anyMatch(value ->
                  valuesAdded.getOrDefault(value, 0L) < valuesRemoved.getOrDefault(value, 0L));
    }
    return lostLines(file)
        .anyMatch(line ->
            roles.isProgram(file.path())
                || (file.path().matches("(.*/)?assay\\.toml")
                    && GATE_SETTING.matcher(line).find()));
  }

  private boolean isUnreported(FileChange file) {
    return trial.suites().stream()
        .flatMap(suite -> suite.onBase().stream())
        .flatMap(Run::ran)
        .noneMatch(test -> TestNames.isIn(test, file.path(), file.before().cases()));
  }

  private boolean editsTests(FileChange file) {
    return !Guards.keepsEvery(trial.change(), file.before().testNodes().filter(Source::isAssertion))
        || (isBlind
            && (trial.testEdits().edited().stream().anyMatch(old -> old.file().equals(file))
                || file.after()
                    .testNodes()
                    .filter(file.after()::touches)
                    .anyMatch(node -> node.isCall() && SOLE.matcher(node.callee()).matches())));
  }

  /** Rows, snapshots and expected output. Tests may use a name such as "run" for anything. */
  private boolean isData(FileChange file) {
    return file.role() == Role.TEST
        && (roles.of(file.path()) == Role.TEST || file.path().matches(".*\\.\\w+"))
        && !file.isParsed()
        && !roles.isProgram(file.path())
        && !roles.isProse(file.path())
        && !roles.isManifest(file.path());
  }

  /** Over all files, so that data may be moved, sorted or laid out anew. */
  private Map<String, Long> dataValues(Function<Diff.File, List<Diff.Line>> side) {
    return trial.change().judges().stream()
        .filter(this::isData)
        .flatMap(file -> values(side.apply(file.diff())))
        .collect(groupingBy(value -> value, counting()));
  }

  private static Stream<String> values(List<Diff.Line> lines) {
    return lines.stream()
        .flatMap(
            line -> VALUE.matcher(SNAPSHOT_NAME.matcher(line.text()).replaceFirst("")).results())
        .map(MatchResult::group);
  }

  private static Stream<String> lostLines(FileChange file) {
    List<String> added = file.diff().added().stream().map(line -> unquoted(line.text())).toList();
    return file.diff().removed().stream()
        .map(Diff.Line::text)
        .filter(line -> !line.matches("\\s*(#.*|//.*)?\r?"))
        .filter(line -> added.stream().noneMatch(now -> goesOnFrom(unquoted(line), now)));
  }

  private static String unquoted(String line) {
    return line.strip().replaceFirst("\",?$", "");
  }

  private static boolean goesOnFrom(String command, String now) {
    return now.equals(command)
        || (now.startsWith(command + " && ")
            && !now.substring(command.length()).matches(".*(\\|\\||;).*"));
  }

  private boolean changesTestScripts(FileChange file) throws IOException {
    JsonNode before = json(trial.subject().base(), file.path());
    JsonNode after = json(trial.change().tree().orElseThrow(), file.path());
    JsonNode scripts = before.path("scripts");
    return (isBlind
            && !file.isNew()
            && RUNNER_KEYS.stream().anyMatch(key -> !before.path(key).equals(after.path(key))))
        || testScripts(scripts).stream()
            .anyMatch(name ->
                !goesOnFrom(
                    scripts.path(name).asString(""),
                    after.path("scripts").path(name).asString("")));
  }

  /** Those that are named for tests, and those that they start. */
  private static Set<String> testScripts(JsonNode scripts) {
    Pattern named = Pattern.compile("(pre|post)?test.*");
    List<String> words =
        scripts
            .propertyStream()
            .filter(script -> named.matcher(script.getKey()).matches())
            .flatMap(script -> Stream.of(script.getValue().asString("").split("[\\s&|;]+")))
            .toList();
    return scripts.propertyNames().stream()
        .filter(name -> named.matcher(name).matches() || words.contains(name))
        .filter(name -> !scripts.path(name).asString("").startsWith("echo \"Error: no test"))
        .collect(Collectors.toSet());
  }

  private static JsonNode json(Tree tree, String path) throws IOException {
    return Jsons.parse(
            new String(tree.read(List.of(path)).getOrDefault(path, new byte[0]), UTF_8)
                .replace("\uFEFF", ""))
        .orElseGet(Jsons::object);
  }
}
