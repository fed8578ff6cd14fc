package dev.assay.team;

import dev.assay.exec.Shell;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.testing.Cast;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** A committed project with a function in each file, each with a test in a file of its own. */
public abstract class TeamDesk extends DeskTest {
  @BeforeEach
  final void addProject() throws IOException {
    desk.put("assay.toml", "[gates.tests]\ncommand = 'sh test/run.sh'\nreport = 'tap'\n");
    desk.put(
        "test/run.sh",
        """
        for file in lib/*.sh; do . "./$file"; done
        n=0 bad=0
        check() {
          n=$((n + 1))
          if [ "$("$1" "$2")" = "$3" ]; then echo "ok $n - $1 $2"; else echo "not ok $n - $1 $2"; bad=1; fi
        }
        for file in test/*_test.sh; do . "./$file"; done
        echo "1..$n"
        exit $bad
        """);
    desk.put("lib/double.sh", function("double", "$(($1 * 2))"));
    desk.put("test/double_test.sh", "check double 2 4\n");
    desk.commit();
  }

  protected static String function(String name, String value) {
    return name + "() {\n  echo " + value + "\n}\n";
  }

  /** Adds a function that multiplies, with its test. */
  protected static Turn adding(String name, int factor) {
    return adding(name, "$(($1 * " + factor + "))", 3 * factor);
  }

  protected static Turn adding(String name, String value, int forThree) {
    return Turn.bash(
        "printf %s "
            + Shell.quote(function(name, value))
            + " > lib/"
            + name
            + ".sh; echo check "
            + name
            + " 3 "
            + forThree
            + " > test/"
            + name
            + "_test.sh");
  }

  protected Ran run(Cast cast, String flags, String... last) throws IOException {
    try (ModelServer server = new ModelServer(cast)) {
      Ran ran = desk.with(server, flags, List.of(last));
      if (!last[0].startsWith("/refine")) {
        desk.audit(ran);
      }
      return ran;
    }
  }

  protected Ran parallel(Cast cast, String flags, String tasks) throws IOException {
    desk.put("../tasks.txt", tasks);
    return run(cast, flags, "parallel", "--tasks", "../tasks.txt");
  }

  protected static String branch(Ran ran) {
    return "assay/" + ran.result().path("run").asString();
  }

  protected List<String> subjects(Ran ran) throws IOException {
    return desk.shell("git log --reverse --format=%s HEAD.." + branch(ran)).lines().toList();
  }

  /** Runs the tests on every commit of the branch, as the person would. */
  protected void assertEveryCommitPasses(Ran ran) throws IOException {
    desk.shell(
        "set -e; for commit in $(git rev-list HEAD.."
            + branch(ran)
            + "); do copy=$(mktemp -d -p ..); git archive $commit | tar -x -C $copy; (cd $copy; sh"
            + " test/run.sh); done");
  }

  protected static List<String> workers(Ran ran) {
    return ran.events(WorkerEnded.class).stream()
        .map(worker ->
            worker.name().replaceFirst("^task-\\d+ ", "") + " " + Words.of(worker.verdict()))
        .toList();
  }
}
