package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Tmux;
import dev.assay.testing.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The archive and a clone, as someone with neither this checkout nor its Java gets them. */
class InstallIT extends DeskTest {
  private static final Path BUILT = Path.of("target/assay").toAbsolutePath();

  private static String quoted(Path path) {
    return Shell.quote(path.toAbsolutePath().toString());
  }

  @Test
  void theArchiveRunsReadOnlyThroughALinkForAnotherUserWithNoJava() throws IOException {
    Toolchain.requireWorking("ls target/assay-*.tar.gz");
    desk.put(
        "use",
        """
        set -e
        if command -v java; then exit 1; fi
        assay --version
        assay demo --bundle "$HOME/bundle" > /dev/null
        assay verify "$HOME/bundle"
        cd "$HOME"
        assay /memory add Keep it simple
        git init -q project && cd project
        printf 'try:\\n    f()\\nexcept Exception:\\n    pass\\n' > a.py
        git add -A && git diff --cached | assay audit --diff-stdin
        """);
    // With AOTMode=on, a start-up cache that no longer fits is an error. With no folder for
    // temporary files, no library can be unpacked.
    String printed =
        desk.shell(
            """
            mkdir 'opt é' bin own
            tar -xzf %s/assay-*.tar.gz -C 'opt é'
            chmod -R a-w 'opt é'
            ln -s /usr/bin/* bin/ && rm -f bin/java* bin/assay
            ln -s '../opt é/assay/bin/assay' bin/assay
            chmod a+rx .. . && chmod a+rwx own
            trap "chmod -R u+w 'opt é'; rm -r bin" EXIT
            [ "$(id -u)" != 0 ] || other='setpriv --reuid=65534 --regid=65534 --clear-groups'
            $other env -i PATH="$PWD/bin" HOME="$PWD/own" \\
              JAVA_TOOL_OPTIONS='-XX:AOTMode=on -Djava.io.tmpdir=/nowhere' bash use
            """
                .formatted(quoted(Path.of("target"))));
    assertThat(printed)
        .contains(Help.version(), "intact: yes", "verdict: verified", "error-swallow");
    assertThat(desk.workspace().resolve("own/.local/state/assay/memory")).isNotEmptyDirectory();
  }

  @Test
  void oneCommandInstallsACloneWhichCanThenGo() throws IOException {
    Toolchain.requireWorking("git rev-parse --git-dir");
    desk.shell(
        "(cd %s && git ls-files -zco --exclude-standard | tar -c --null --ignore-failed-read -T -) | tar -x"
            .formatted(quoted(Path.of(""))));
    desk.commit();
    desk.shell(
        "cd .. && git clone -q \"file://$OLDPWD\" 'the clone' && mkdir -p taken/bin && echo mine >"
            + " taken/bin/assay");

    assertThat(
            desk.shell("cd .. && ! 'the clone/src/bin/install' taken 2>&1 && cat taken/bin/assay"))
        .contains("taken/bin/assay is not Assay's")
        .endsWith("mine");
    assertThat(
            desk.shell(
                "cd .. && for twice in 1 2; do 'the clone/src/bin/install' 'my prefix'; done"))
        .contains("Installed assay", "first on your PATH");
    assertThat(
            desk.shell(
                "cd .. && rm -rf 'the clone' && ASSAY_HOME=$PWD/home"
                    + " JAVA_TOOL_OPTIONS=-XX:AOTMode=on 'my prefix/bin/assay' demo && find -L 'my"
                    + " prefix' -type l"))
        .contains("verified")
        .doesNotContain("my prefix/share");
    assertThat(
            desk.shell(
                "src/bin/install --remove '../my prefix' > /dev/null && find '../my prefix' ! -type"
                    + " d"))
        .isEmpty();
  }

  @Test
  void theManPageIsWellFormedAndNamesAllThatHelpDoes() throws IOException {
    Toolchain.require("man");
    Programs.Printed page =
        Toolchain.shell(BUILT, "MANWIDTH=200 man --warnings -l share/man/man1/assay.1");
    assertThat(page.errors()).isEmpty();
    assertThat(page.text())
        .contains(
            Help.sections().stream()
                .flatMap(section -> section.terms().stream())
                .map(Help.Term::name)
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bash | bash --norc | . "$S/bash-completion/completions/assay"
          zsh  | zsh -f      | fpath=("$S/zsh/site-functions" $fpath); autoload compinit; compinit -uD
          zsh  | zsh -f      | autoload compinit; compinit -uD; source <("$S/../bin/assay" completion zsh)
          fish | fish -N     | set fish_autosuggestion_enabled 0; source "$S/fish/vendor_completions.d/assay.fish"
          """)
  void aShellCompletesCommandsFlagsAndTheirValues(String shell, String start, String load)
      throws IOException {
    Toolchain.require(shell);
    desk.environment().put("S", BUILT.resolve("share").toString());
    desk.environment().put("HOME", Files.createDirectories(desk.home()).toString());
    desk.put("some-bundle", "");
    try (Tmux terminal = new Tmux(desk, 160, 30)) {
      terminal.enter("exec " + start);
      terminal.enter(load + "; printf 'is %s\\n' loaded");
      terminal.sees("is loaded");
      terminal.tmux(
          "send-keys", "assay repl", "Tab", "some-b", "Tab", "--sandb", "Tab", "str", "Tab");
      terminal.sees("assay replay some-bundle --sandbox strict");
    }
  }
}
