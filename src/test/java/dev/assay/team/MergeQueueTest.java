package dev.assay.team;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Shell;
import dev.assay.ledger.Event.BranchMoved;
import dev.assay.ledger.Event.TaskLeft;
import dev.assay.testing.Cast;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergeQueueTest extends TeamDesk {
  private static Turn noting(String line) {
    return bash("echo " + line + " > notes.md");
  }

  @Test
  void aTextualConflictGoesBackUntilItsMarkersAreGone() throws IOException {
    Runnable meeting = Cast.meeting(2);
    Ran ran =
        parallel(
            new Cast()
                .on("markers remain", bash("grep -c '^<<<<<<< ' notes.md && echo both > notes.md"))
                .on("conflicts with", done())
                .on("Note one", noting("one").after(meeting))
                .on("Note two", noting("two").after(meeting)),
            "",
            "Note one\nNote two");
    assertThat(workers(ran)).endsWith("repair 1 verified", "repair 2 verified", "merge verified");
    assertThat(desk.shell("git show " + branch(ran) + ":notes.md")).isEqualTo("both");
    assertThat(List.of(ran.exit(), subjects(ran).size())).containsExactly(0, 2);
  }

  /** Two changes that merge cleanly, and each define the same function for a test of their own. */
  private static Cast clashing(Cast cast) {
    Runnable meeting = Cast.meeting(2);
    for (int factor : List.of(3, 5)) {
      cast.on(
          "Scale by " + factor,
          bash("printf %s "
                  + Shell.quote(
                      function("scale", "$(($1 * " + factor + "))")
                          + function("by" + factor, "$(scale $1)"))
                  + " > lib/by"
                  + factor
                  + ".sh; echo check by"
                  + factor
                  + " 2 "
                  + 2 * factor
                  + " > test/by"
                  + factor
                  + "_test.sh")
              .after(meeting));
    }
    return cast;
  }

  @Test
  void aCleanMergeThatBreaksTestsIsRepairedBeforeItLands() throws IOException {
    Ran ran =
        parallel(
            clashing(
                new Cast()
                    .on(
                        "merges with what has landed & by3 2",
                        bash("sed -i s/scale/scale5/ lib/by5.sh"))),
            "",
            "Scale by 3\nScale by 5");
    assertThat(workers(ran)).endsWith("merge refused", "repair 1 verified", "merge verified");
    ran.assertVerdict("verified");
    assertEveryCommitPasses(ran);
  }

  @Test
  void repairIsBoundedAndTheWorkThatDidNotLandIsKept() throws IOException {
    Ran ran = parallel(clashing(new Cast().on("was done once")), "", "Scale by 3\nScale by 5");
    assertThat(workers(ran)).endsWith("merge refused", "repair 1 refused", "repair 2 refused");
    assertThat(List.of(ran.exit(), subjects(ran).size())).containsExactly(4, 1);
    assertThat(
            ran.bundle()
                .resolve(
                    ran.events(TaskLeft.class)
                        .getFirst()
                        .why()
                        .replaceFirst("(?s).*in the bundle: ", "")))
        .content()
        .contains("+scale()");
    assertEveryCommitPasses(ran);
  }

  @Test
  void aRepairThatTakesTheTaskBackOutDoesNotLand() throws IOException {
    Ran ran =
        parallel(
            clashing(
                new Cast()
                    .on(
                        "but the result is & +by3",
                        bash("rm lib/by3.sh test/by3_test.sh; echo a > a.md"))
                    .on("but the result is", bash("rm lib/by5.sh test/by5_test.sh; echo a > a.md"))
                    .on("was done once")),
            "",
            "Scale by 3\nScale by 5");
    assertThat(ran.events(TaskLeft.class).getFirst().why())
        .contains("lost tests that the task had made pass");
    assertThat(subjects(ran)).hasSize(1);
  }

  @Test
  void whatPassesOnlyWithItsWorkersIgnoredFilesWaitsForThemAndIsNotDoneAgain() throws IOException {
    Ran ran =
        parallel(
            new Cast()
                .on(
                    "Add",
                    bash("mkdir node_modules; echo 3 > node_modules/factor"),
                    adding("triple", "$(($1 * $(cat node_modules/factor)))", 9)),
            "",
            "Add triple");
    assertThat(workers(ran)).containsExactly("task-1 verified", "merge refused");
    assertThat(subjects(ran)).isEmpty();
    desk.put("node_modules/factor", "3");
    Ran rest = desk.with("", List.of("resume", ran.result().path("run").asString()));
    assertThat(List.of(rest.exit(), rest.requests().size(), subjects(rest).size()))
        .containsExactly(0, 0, 1);
  }

  @Test
  void nothingIsSaidToLandOnABranchThatThePersonHasCheckedOut() throws IOException {
    Ran ran =
        parallel(
            new Cast()
                .on(
                    "Add",
                    adding("triple", 3)
                        .after(desk.meanwhile("git checkout -q $(git branch --list 'assay/*')"))),
            "",
            "Add triple");
    assertThat(ran.events(BranchMoved.class)).hasSize(1);
    assertThat(ran.events(TaskLeft.class).getFirst().why()).contains("is checked out");
    assertThat(desk.shell("git status --porcelain")).isEmpty();
  }

  @Test
  void anUncommittedCredentialIsNeverCommitted() throws IOException {
    desk.put("conf/.env.live", "placeholder");
    desk.commit();
    desk.put("conf/.env.live", "private");
    Ran ran =
        parallel(
            new Cast()
                .on("Add", adding("triple", 3))
                .on(
                    "Touch",
                    bash("for f in conf/.e*; do echo more >> $f; done"),
                    adding("tenfold", 10)),
            "",
            "Add triple\nTouch it");
    assertThat(subjects(ran)).containsExactly("Add triple");
    assertThat(desk.shell("git show " + branch(ran) + ":conf/.env.live")).isEqualTo("placeholder");
  }
}
