package dev.assay.signal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Gate;
import dev.assay.ledger.TestResult;
import dev.assay.projection.Conversation;
import dev.assay.projection.Pace;
import dev.assay.verify.GateStatus;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A run of something that says whether the work holds: by the model, or a test gate by the harness.
 *
 * @param isBroad whether it ran a whole suite
 * @param sign the line that says what failed
 * @param named the names of the files in a failure's output
 */
record Probe(
    int record,
    String text,
    List<Deed> deeds,
    boolean isOwn,
    boolean isTest,
    boolean isBroad,
    Result result,
    String sign,
    Set<String> named,
    long millis)
    implements Mark {
  private static final int END_READ = 6000;
  private static final Pattern FILE_NAME =
      Pattern.compile("(?<![\\w-])[\\w-]{1,80}+\\.[a-z]{1,5}\\b");
  private static final Pattern MASKING = Pattern.compile("\\|\\||;|\\n|\\|\\s*(e?grep|rg)\\b");

  /** What it showed. */
  enum Result {
    PASSED,
    FAILED,
    NOT_SET_UP,
    INCONCLUSIVE
  }

  /** {@code suites} are the commands of the project's test gates. */
  static Optional<Probe> of(int record, ToolFinished done, List<Deed> deeds, Set<String> suites) {
    Predicate<Deed> isSuite = deed -> suites.contains(deed.text());
    List<Deed> checks = deeds.stream().filter(isSuite.or(Deed::checks)).toList();
    List<Deed> tests = checks.stream().filter(isSuite.or(deed -> deed.does(Doing.TESTS))).toList();
    boolean isAnEdit =
        tests.isEmpty() && checks.size() == 1 && Footprints.writesByScript(done.subject(), deeds);
    if (checks.isEmpty() || isAnEdit || done.output().startsWith("Started. ")) {
      return Optional.empty();
    }
    // The exit code is then that of whatever came after.
    Deed main = tests.isEmpty() ? checks.getLast() : tests.getLast();
    boolean isMasked =
        !main.equals(deeds.getLast())
            && MASKING
                .matcher(done.subject())
                .find(Math.max(0, done.subject().indexOf(main.words().getFirst())));
    String output = ends(done.output());
    Integer exit = done.exitCode();
    boolean hasFailed =
        (isMasked || exit == null) ? Clues.FAILURE.matcher(output).find() : exit != 0;
    boolean isShownToPass =
        exit != null
            && (!isMasked
                || (Clues.SUCCESS.matcher(output).find()
                    && !Clues.SUCCESS.matcher(done.subject()).find()));
    Result result =
        (hasFailed || isMasked) && Clues.NOT_SET_UP.matcher(output).find()
            ? Result.NOT_SET_UP
            : Clues.NO_TESTS.matcher(output).find()
                ? Result.INCONCLUSIVE
                : hasFailed ? Result.FAILED : isShownToPass ? Result.PASSED : Result.INCONCLUSIVE;
    boolean isBroad =
        tests.stream().anyMatch(isSuite.or(deed -> !Clues.NARROW.matcher(deed.text()).matches()));
    return Optional.of(
        new Probe(
            record,
            checks.stream().map(Deed::text).collect(joining(" && ")),
            checks,
            true,
            !tests.isEmpty(),
            isBroad,
            result,
            hasFailed ? signIn(output) : "",
            hasFailed ? namesIn(output) : Set.of(),
            done.millis()));
  }

  static Probe of(int record, GateFinished run, Gate gate) {
    boolean hasFailed = run.status() == GateStatus.FAILED;
    return new Probe(
        record,
        "the gate " + gate.name(),
        Deed.in(gate.command()),
        false,
        gate.tests(),
        gate.tests(),
        hasFailed
            ? Result.FAILED
            : run.status() == GateStatus.PASSED ? Result.PASSED : Result.INCONCLUSIVE,
        run.tests().stream()
            .filter(test -> test.outcome() == TestResult.Outcome.FAILED)
            .map(TestResult::id)
            .findFirst()
            .orElse(""),
        hasFailed ? namesIn(ends(run.output())) : Set.of(),
        run.millis());
  }

  /** Runners say what matters first or last, and the cost of a record stays bounded. */
  static String ends(String output) {
    return Conversation.clip(output, END_READ);
  }

  private static String signIn(String output) {
    return output
        .lines()
        .filter(Clues.FAILURE.asPredicate().or(Clues.NOT_SET_UP.asPredicate()))
        .findFirst()
        .map(line -> Conversation.clip(Pace.timeless(line).strip(), 200))
        .orElse("");
  }

  static Set<String> namesIn(String text) {
    return FILE_NAME.matcher(text).results().map(MatchResult::group).collect(toSet());
  }

  boolean passed() {
    return result == Result.PASSED;
  }

  boolean failed() {
    return result == Result.FAILED;
  }

  boolean names(String path) {
    return named.contains(path.substring(path.lastIndexOf('/') + 1));
  }
}
