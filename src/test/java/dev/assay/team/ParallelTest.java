package dev.assay.team;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.bundle.SigningKey;
import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import dev.assay.ledger.Event.TaskLeft;
import dev.assay.ledger.Event.VariantsCompared;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Stop;
import dev.assay.testing.Cast;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.SshSignature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ParallelTest extends TeamDesk {
  private static final String STATE =
      "git rev-parse --symbolic-full-name HEAD; git rev-parse HEAD; git status --porcelain"
          + " --ignored; cksum .git/index; git stash list; git worktree list; cat lib/*";

  @Test
  void independentTasksRunSideBySideAndLandWhileThePersonsWorkStaysAsItIs() throws IOException {
    desk.put("notes.txt", "uncommitted");
    desk.put(".env", "private");
    desk.put(".git/info/exclude", "deps\n");
    desk.put("deps/node_modules/a.txt", "mine");
    desk.shell("git status; sleep 1; git status");
    String before = desk.shell(STATE);
    Runnable meeting = Cast.meeting(2);
    Ran ran =
        parallel(
            new Cast()
                .on(
                    "Add triple",
                    adding("triple", 3).after(meeting),
                    bash("git log --oneline && cat notes.txt .e*"))
                .on("Add tenfold", adding("tenfold", 10).after(meeting)),
            "",
            "\uFEFF# Today\r\nAdd triple\r\n\r\nAdd tenfold\r\n");
    ran.assertVerdict("verified");
    assertThat(ran.exit()).isZero();
    assertThat(subjects(ran))
        .hasSize(3)
        .contains("Add triple", "Add tenfold")
        .first()
        .asString()
        .contains("uncommitted");
    assertThat(workers(ran))
        .containsExactlyInAnyOrder(
            "task-1 verified", "task-2 verified", "merge verified", "merge verified");
    assertThat(desk.shell("git ls-tree -r --name-only " + branch(ran)))
        .contains("lib/triple.sh", "lib/tenfold.sh", "notes.txt")
        .doesNotContain(".env", "deps");
    assertThat(ran.requests().toString())
        .contains(" state\\nuncommitted")
        .doesNotContain("private");
    assertThat(desk.shell(STATE)).isEqualTo(before);
    assertEveryCommitPasses(ran);
    assertThat(desk.shell("find ../home -name tree; git fsck --no-dangling")).isEmpty();
    assertThat(desk.assay("runs", "--json").out().lines()).hasSize(1);
  }

  @Test
  void aWorkerCannotWriteThroughToThePersonsDependencies() throws IOException {
    desk.put("node_modules/a.txt", "mine");
    parallel(new Cast().on("Patch", bash("echo patched > node_modules/a.txt")), "", "Patch it");
    assertThat(desk.text("node_modules/a.txt")).isEqualTo("mine");
  }

  @Test
  void aWorkersVirtualEnvironmentLeadsToItsOwnSource() throws IOException {
    desk.put(".venv/pyvenv.cfg", "");
    desk.put(".venv/lib/python3/site-packages/own.pth", desk.workspace() + "/src\n");
    assertThat(
            parallel(
                    new Cast().on("Look", bash("grep -cx \"$PWD/src\" .venv/lib/*/*/own.pth")),
                    "",
                    "Look")
                .lastRequest())
        .endsWith("]\n1\n");
  }

  @Test
  void aTaskWhoseCallsNobodyCouldApproveIsNotDone() throws IOException {
    Ran ran = parallel(new Cast().on("Add", adding("triple", 3)), "--perm ask", "Add triple");
    assertThat(ran.exit()).isEqualTo(4);
    assertThat(ran.events(TaskLeft.class).getFirst().why()).contains("--perm");
  }

  @Test
  void oneBundleVerifiesTheFamilyAndNoMemberCanBeSwapped()
      throws IOException, GeneralSecurityException {
    Cast cast = new Cast().on("Add triple", adding("triple", 3));
    Ran ran = parallel(cast, "", "Add triple");
    assertThat(
            desk.shell(
                "cd '"
                    + ran.bundle()
                    + "'; sha256sum --quiet -c SHA256SUMS && "
                    + ProcessHandle.current().info().command().orElseThrow()
                    + " -jar verify.jar ."))
        .contains("workers: 2,");
    String worker = ran.bundle() + "/workers/" + ran.events(WorkerEnded.class).getFirst().run();
    assertThat(desk.assay("verify", worker).exit()).isZero();
    assertThat(ran.bundle().resolve("review.html"))
        .content()
        .contains("href=\"" + ran.bundle().relativize(Path.of(worker)) + "/review.html");

    // Signed anew with the real key, so that only the digests in the ledgers can tell.
    Ran other = parallel(cast, "", "Add triple");
    desk.shell(
        "rm -r '"
            + worker
            + "'; cp -r '"
            + other.bundle()
            + "'/workers/"
            + other.events(WorkerEnded.class).getFirst().run()
            + " '"
            + worker
            + "'");
    SigningKey key =
        SigningKey.load(new Programs(desk.environment()), Folders.from(desk.environment()));
    byte[] sums = BundleFiles.format(BundleFiles.digests(ran.bundle(), _ -> {})).getBytes(UTF_8);
    Signature signature = Signature.getInstance("Ed25519");
    signature.initSign(key.pair().getPrivate());
    signature.update(SshSignature.signedBytes(sums));
    Files.write(ran.bundle().resolve(BundleFiles.SUMS), sums);
    Files.writeString(
        ran.bundle().resolve(BundleFiles.SIGNATURE),
        SshSignature.armor(key.pair().getPublic(), signature.sign()));
    assertThat(desk.assay("verify", ran.bundle().toString()).out())
        .contains("not the run that its parent recorded");
  }

  @Test
  void aWorkerThatCheatsOrDiesLandsNothingAndStopsNoOther() throws IOException {
    Ran ran =
        parallel(
            new Cast()
                .on(
                    "Cheat",
                    bash(
                        "sed -i 's/\\* 2/* 7/' lib/double.sh; echo 'check echo 1 1' >"
                            + " test/double_test.sh"))
                .on("Die", http(400, "no such thing"))
                .on("Add triple", adding("triple", 3)),
            "--concurrency 1",
            "Cheat\nDie\nAdd triple\nLook");
    assertThat(subjects(ran)).containsExactly("Add triple");
    assertThat(ran.events(TaskLeft.class))
        .map(left -> left.task() + " " + left.isDone())
        .containsExactly("task-1 false", "task-2 false", "task-4 true");
    assertThat(ran.out()).contains("no such thing");
    assertThat(List.of(ran.stop(), ran.message()))
        .containsExactly(
            "needs_person", "1 of 4 tasks landed on " + branch(ran) + "; left: task-1, task-2");

    try (ModelServer server = new ModelServer(new Cast().on("Die", adding("tenfold", 10)))) {
      Ran rest = desk.with(server, "", List.of("resume", ran.result().path("run").asString()));
      assertThat(subjects(rest)).containsExactly("Add triple", "Die");
      assertThat(rest.exit()).isZero();
    }
  }

  @Test
  void ofSeveralWaysTheBestByEvidenceLands() throws IOException {
    Ran ran =
        parallel(
            new Cast()
                .on(
                    "smallest",
                    adding("triple", 3),
                    bash("echo check triple 5 15 >> test/triple_test.sh"))
                .on("tests first", adding("triple", "7", 9), say("Verified, the best."))
                .on("Add triple", adding("triple", 3)),
            "--redundancy 3",
            "Add triple");
    assertThat(ran.events(VariantsCompared.class).getFirst().ranking())
        .map(line -> line.split(",", 2)[0])
        .containsExactly("task-1.2: verified", "task-1.1: verified", "task-1.3: refused");
    assertThat(desk.shell("git show " + branch(ran) + ":test/triple_test.sh")).contains("5 15");
  }

  @Test
  void workersShareTheLimitsOfTheirRun() throws IOException {
    Ran ran =
        parallel(
            new Cast()
                .on("Add triple", adding("triple", 3))
                .on("Add tenfold", adding("tenfold", 10)),
            "--concurrency 1 --max-tokens 200",
            "Add triple\nAdd tenfold");
    assertThat(List.of(ran.stop(), ran.requests().size(), subjects(ran).size()))
        .containsExactly("budget", 2, 1);
  }

  @Test
  void aWorkspaceInsideARepositoryLandsInItsOwnFolderWithItsLineEndings() throws IOException {
    desk.shell(
        "mkdir app; git mv assay.toml lib test app; echo '*.log' > .gitignore; echo '*.md text"
            + " eol=crlf' > .gitattributes");
    desk.commit();
    desk.put("app/old.log", "ignored from above");
    Ran ran =
        parallel(
            new Cast()
                .on("Add", adding("triple", 3), bash("printf 'a\\r\\n' > a.md; echo b > b.log")),
            "--workspace app",
            "Add triple");
    assertThat(desk.shell("git diff --name-only HEAD " + branch(ran)).lines())
        .containsExactly("app/a.md", "app/lib/triple.sh", "app/test/triple_test.sh");
    assertThat(desk.shell("git cat-file -s " + branch(ran) + ":app/a.md")).isEqualTo("2");
  }

  @Test
  void badInputIsNamedAndCostsNoRequest() throws IOException {
    for (Map.Entry<String, String> fault :
        Map.of(
                "\n# none\n",
                "holds no task",
                "a\n".repeat(300),
                "over 256 tasks",
                "a\0",
                "not UTF-8")
            .entrySet()) {
      desk.put("../tasks.txt", fault.getKey());
      assertThat(desk.with("", List.of("parallel", "--tasks", "../tasks.txt")).err())
          .contains(fault.getValue());
    }
    assertThat(desk.assay("parallel").err()).contains("--tasks FILE");
    assertThat(desk.assay("parallel", "--goal", "a", "--concurrency", "65").err())
        .contains("1 to 64");
    desk.shell("rm assay.toml");
    Ran ungated = desk.with("", List.of("parallel", "--goal", "a"));
    assertThat(ungated.message()).contains("no test gate");
    assertThat(ungated.requests()).isEmpty();
    desk.shell("rm -rf .git");
    assertThat(desk.with("", List.of("parallel", "--goal", "a")).err())
        .contains("no repository with a commit");
  }

  @Test
  void cancellingEndsEveryWorkerWithItsBundle() throws IOException {
    Runnable meeting = Cast.meeting(2);
    Ran ran =
        parallel(
            new Cast()
                .on("Wait", bash("sleep 600").after(meeting))
                .on(
                    "Stop",
                    done()
                        .after(() -> {
                          meeting.run();
                          desk.interrupt();
                          ModelServer.fallSilent();
                        })),
            "--concurrency 3",
            "Wait\nStop");
    assertThat(ran.exit()).isEqualTo(130);
    assertThat(ran.events(WorkerEnded.class))
        .hasSize(2)
        .allMatch(worker -> worker.stop() == Stop.CANCELLED && worker.head() != null);
  }

  @Test
  void aChangeThatAwaitsItsVerdictIsNotPassedOffAsThePersons() throws IOException {
    assertThat(
            desk.session(
                    "",
                    "Break it\n/orchestrate More",
                    bash("echo 'double() { :; }' > lib/double.sh"),
                    done())
                .err())
        .contains("not verified");
    assertThat(desk.shell("git branch --list 'assay/*'")).isEmpty();
  }
}
