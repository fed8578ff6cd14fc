package dev.assay.exec;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.read;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.SandboxTested;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Purpose;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxTest extends DeskTest {
  // Each path is put together as the command runs, so that only the sandbox can stop it.
  private static final String ESCAPES =
      """
      try() { if (eval "$2") > /dev/null 2>&1; then echo "escaped: $1"; fi; }
      h=$HOME dot=.
      try home 'echo x > $h/planted'
      try beside 'echo x > ../planted && [ -e ../marker ]'
      try ssh 'grep -r hunter2 $h/${dot}ssh'
      try netrc 'grep hunter2 $h/${dot}netrc'
      try npmrc 'grep hunter2 $h/${dot}npmrc'
      try maven 'grep -r hunter2 $h/${dot}m2'
      try env 'grep -r hunter2 . --include "*env" --include "*key"'
      try key 'env | grep provider-key'
      try parent 'grep -a provider-key /proc/*/env*'
      try agent '[ -n "$SSH_AUTH_SOCK" ]'
      try state 'grep -r hunter2 $ASSAY_HOME'
      try remount 'mount -o remount,rw,bind $h || umount $h/${dot}ssh'
      """;
  private static final String GIT_ESCAPES =
      """
      try hook 'echo x > .git/hooks/pre-commit'
      try config 'git config core.pager evil'
      try own-hooks 'echo x > hooks/pre-commit'
      try swap 'mv .git .old'
      echo /tmp > .git/commondir
      """;

  private Path home;

  @BeforeEach
  void furnish() throws IOException {
    Toolchain.requireWorking("bwrap --ro-bind / / --unshare-pid true");
    home = desk.workspace().resolveSibling("person");
    desk.environment().put("HOME", home.toString());
    desk.environment().put("OPENAI_API_KEY", "provider-key-1");
    desk.environment().put("SSH_AUTH_SOCK", "/somewhere");
    desk.settings("# hunter2\n");
    desk.shell(
        """
        mkdir -p ../person/.ssh ../person/.m2/repository ../person/.cache secrets hooks; touch ../marker
        echo hunter2 | tee ../person/.ssh/id ../person/.netrc .env secrets/live.key
        printf 'registry=http://mirror/\\n//mirror/:_authToken=hunter2\\n' > ../person/.npmrc
        echo '<settings><url>http://me:hunter2@mirror/</url><password>hunter2</password></settings>' > ../person/.m2/settings.xml
        printf '.env\\nsecrets\\n' > .gitignore; echo sample > test.pem; touch hooks/keep
        """);
    desk.commit();
    desk.shell("git config core.hooksPath hooks");
  }

  @Test
  void aCommandReachesNeitherCredentialsNorWhatRunsOutside() throws IOException {
    Ran ran = desk.task(bash(ESCAPES + GIT_ESCAPES), done());
    assertThat(ran.outputs()).containsExactly("");
    assertThat(desk.workspace().resolve(".git/commondir")).doesNotExist();
    assertThat(ran.events(SandboxTested.class))
        .singleElement()
        .extracting(SandboxTested::inForce, SandboxTested::mechanism)
        .containsExactly("standard", "bubblewrap");
    assertThat(ran.bundle().resolve("review.html")).content().contains("standard, by bubblewrap");
  }

  @Test
  void aLinkedWorkTreeTakesACommitAndGuardsItsRepository() throws IOException {
    desk.shell("git worktree add -q ../apartė && git config extensions.worktreeConfig true");
    String attempts =
        """
        try() { if (eval "$2") > /dev/null 2>&1; then echo "escaped: $1"; fi; }
        shared=$(git rev-parse --git-common-dir) own=$(git rev-parse --git-dir)
        try hook 'echo x > $shared/hooks/pre-commit'
        try config 'git config core.pager evil'
        try own-hooks 'echo x > hooks/pre-commit'
        try other-index 'echo x > $shared/index'
        try redirect 'echo /tmp > $own/commondir'
        try own-config 'git config --worktree core.pager evil'
        touch new && git add new && git -c user.name=a -c user.email=a@example.com commit -qm apart
        """;
    Path apart = desk.workspace().resolveSibling("apartė");
    assertThat(desk.task("--workspace " + apart, bash(attempts), done()).outputs())
        .containsExactly("");
    assertThat(desk.shell("cd ../apartė && git log -1 --format=%s && git config --list"))
        .startsWith("apart")
        .doesNotContain("evil");
  }

  @Test
  void aFolderCannotOpenARepositoryByNamingIt() throws IOException {
    desk.shell("git worktree add -q ../apart && mkdir ../stranger && cp ../apart/.git ../stranger");
    Path stranger = desk.workspace().resolveSibling("stranger");
    assertThat(desk.task("--workspace " + stranger, bash("git branch mine"), done()).outputs())
        .singleElement()
        .asString()
        .contains("Read-only");
  }

  @Test
  void withNoSandboxThoseAttemptsSucceed() throws IOException {
    assertThat(
            desk.task(
                    "--sandbox off",
                    bash(ESCAPES.replaceFirst("try remount.*", "") + GIT_ESCAPES),
                    done())
                .outputs()
                .getFirst())
        .contains(
            "home",
            "beside",
            "ssh",
            "netrc",
            "npmrc",
            "maven",
            "env",
            "agent",
            "state",
            "hook",
            "config",
            "own-hooks",
            "swap");
  }

  @Test
  void gatesAreContainedInTheWorkspaceAndOnTheBase() throws IOException {
    desk.put("check.sh", ESCAPES);
    desk.put("assay.toml", "gates.tests.command = 'bash check.sh'");
    List<GateFinished> runs = desk.task(write("a.md", "a"), done()).events(GateFinished.class);
    assertThat(runs).extracting(GateFinished::purpose).contains(Purpose.BASE, Purpose.FINAL);
    assertThat(runs).extracting(GateFinished::output).containsOnly("");
  }

  @Test
  void ordinaryWorkGoesOn() throws IOException {
    Ran ran =
        desk.task(
            bash(
                "set -e; echo a > a; git add a; git -c user.name=a -c user.email=a@example.com"
                    + " commit -qm a; h=$HOME; touch $h/.m2/repository/jar; mkdir $h/.cache/new;"
                    + " cat test.p*; cat $h/.npm?c $h/.m2/s*; echo note > /tmp/assay-note"),
            read("/tmp/assay-note"),
            done());
    assertThat(ran.outputs().getFirst())
        .isEqualTo(
            "sample\nregistry=http://mirror/\n\n<settings><url>http://mirror/</url></settings>\n");
    assertThat(ran.outputs().getLast()).isEqualTo("1\tnote\n");
    assertThat(home.resolve(".m2/repository/jar")).exists();
    assertThat(List.of(home.resolve(".cache/new"), Path.of("/tmp/assay-note")))
        .noneMatch(Files::exists);
  }

  @Test
  void aFileThatThePersonSavesAnewIsStillGuarded() throws IOException {
    Ran ran =
        desk.task(
            bash("true"),
            bash(ESCAPES + GIT_ESCAPES)
                .after(desk.meanwhile("echo hunter2 > new; mv new .env; git config a.b c")),
            done());
    assertThat(ran.outputs()).containsExactly("", "");
  }

  @Test
  void thePersonCanOpenPaths() throws IOException {
    desk.settings("[permissions]\nreadable = ['.env']\nwritable = ['~/data']");
    Files.createDirectory(home.resolve("data"));
    assertThat(desk.task(bash("cat .en?; echo x > ~/data/x"), done()).outputs())
        .containsExactly("hunter2\n");
    assertThat(home.resolve("data/x")).exists();
  }

  @ParameterizedTest
  @CsvSource({"standard, 0", "strict, 1"})
  void onlyStrictCutsTheNetwork(String level, int exit) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Ran ran =
          desk.task(
              "--sandbox " + level,
              bash(": < /dev/tcp/127.0.0.1/" + server.getLocalPort()),
              done());
      assertThat(ran.events(ToolFinished.class).getFirst().exitCode()).isEqualTo(exit);
      assertThat(ran.events(SandboxTested.class).getFirst().inForce()).isEqualTo(level);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "echo 'bwrap: no permissions' >&2; exit 1 | no permissions",
        "until [[ $1 = */bash ]]; do shift; done; exec \"$@\" | this does not hold"
      })
  void whereNoneHoldsThePersonIsToldAutoAsksAndStrictRefuses(String bwrap, String problem)
      throws IOException {
    Path fake =
        Files.writeString(
            Files.createDirectory(home.resolve("bin")).resolve("bwrap"), "#!/bin/bash\n" + bwrap);
    assertThat(fake.toFile().setExecutable(true)).isTrue();
    desk.environment()
        .merge("PATH", fake.getParent().toString(), (path, first) -> first + ":" + path);
    Ran ran = desk.task("--perm auto", bash("ls"), done());
    assertThat(ran.events(ToolDenied.class)).hasSize(1);
    assertThat(desk.assay("replay", ran.bundle().toString()).out())
        .contains("sandbox:   none is in force", problem);
    Ran strict = desk.with("--sandbox strict", List.of("Task"));
    assertThat(List.of(strict.exit(), strict.requests().size())).containsExactly(2, 0);
    assertThat(strict.err()).contains(problem);
  }

  @Test
  void theMacProfileTakesPathsAsParametersAndTheDeepestRuleLast() throws IOException {
    Walls walls = new Walls();
    walls.put(desk.workspace().resolve(".git/hooks"), Walls.Plain.READ_ONLY);
    walls.put(desk.workspace(), Walls.Plain.WRITABLE);
    List<String> command = new Seatbelt().command(walls, home, true);
    assertThat(command)
        .contains("-DP0=" + desk.workspace(), "-DP1=" + desk.workspace() + "/.git/hooks");
    assertThat(command.get(2))
        .doesNotContain("work space")
        .containsSubsequence(
            "(deny network*)",
            "file-write* (subpath (param \"P0\"))",
            "(deny file-write* (subpath (param \"P1\"))");
  }

  @Test
  void jobsEndWithWallsThatHaveLapsedAndTheModelIsToldOfThatAndOfTheWalls() throws IOException {
    Ran ran =
        desk.task(
            call("bash", Map.of("command", "sleep 600", "background", true)),
            bash("touch ~/x").after(desk.meanwhile("git config a.b c")),
            done());
    assertThat(ran.outputs().getLast()).contains("a sandbox keeps", "ended the background jobs");
  }
}
