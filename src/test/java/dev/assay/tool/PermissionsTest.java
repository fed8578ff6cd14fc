package dev.assay.tool;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PermissionsTest extends DeskTest {
  private static final String RULES =
"""
[permissions]
allow = ['npm test', 'make', 'git checkout', 'git commit']
deny = ['git push', 'rm -rf', 'curl']
""";

  private static String ruling(Path folder, String mode, String command) throws IOException {
    Folders folders = new Folders(folder, folder, folder);
    Files.writeString(folder.resolve("assay.toml"), RULES);
    Settings settings = Settings.load(Map.of(Setting.PERM, mode), Map.of(), folder, folders);
    Permissions permissions =
        new Permissions(settings, new PathPolicy(folder, folders), () -> true, _ -> false);
    return permissions
        .judge(command.replace("⏎", "\n"))
        .getClass()
        .getSimpleName()
        .toLowerCase(Locale.ROOT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '"',
      textBlock =
          """
          npm test -> allow
          npm test -- --grep 'a; b' -> allow
          CI=1 npm test 2>/dev/null && make all -> allow
          cd sub && npm test 2>&1 | tail -n 5 -> allow
          git status; git -C sub --no-pager diff HEAD | grep -c x -> allow
          ls *.py⏎cat $(which make) > /dev/null -> allow
          sed -n 1,20p a.txt -> allow
          for f in a b; do wc -l $f; done -> allow
          find . -name '*.go' | sort | uniq -c -> allow
          echo 'git push' -> allow
          git commit -m 'do not --no-verify' -> allow
          git checkout -b new -> allow
          npm test && touch x -> ask
          npm test; touch x -> ask
          npm test | sh -> ask
          npm test & touch x -> ask
          npm test⏎touch x -> ask
          npm test $(touch x) -> ask
          npm test `touch x` -> ask
          cat <(touch x) -> ask
          npm testing -> ask
          ./make -> ask
          PATH=. make -> ask
          PATH=.; ls -> ask
          npm test 'open -> ask
          $tool test -> ask
          cat a > b -> ask
          cat a >> b -> ask
          > b cat a -> ask
          cat < /dev/tcp/example.com/80 -> ask
          echo ${x:=$y} -> ask
          cat <<END⏎`touch x`⏎END -> ask
          sort -o out in -> ask
          sort --out=x in -> ask
          sort 2>/dev/null -o out in -> ask
          sort in | sort 2>/dev/null -o out -> ask
          uniq in out -> ask
          find . -delete -> ask
          find . -exec touch x ';' -> ask
          find * -> ask
          sed -i s/a/b/ x -> ask
          sed -n 'w out' x -> ask
          rg --pre ./run x -> ask
          git diff --output=x -> ask
          git -c core.pager=evil log -> ask
          git branch -D main -> ask
          git checkout . -> ask
          git restore a -> ask
          git reset --hard -> ask
          git clean -fd -> ask
          git commit --no-verify -m x -> ask
          git commit -nm x -> ask
          HUSKY=0 git commit -m x -> ask
          test -f a && echo y -> allow
          cat /etc/passwd -> ask
          cat ~/notes ../x -> ask
          cat $HOME/notes -> ask
          cat < /etc/passwd -> ask
          cd; cat notes -> ask
          git stash push -m x -> ask
          git log --grep push -> allow
          rm -Rf d -> deny
          rm -r --force d -> deny
          git push -> deny
          npm test && git push -> deny
          echo $(git push) -> deny
          git -C sub push origin -> deny
          git 2>/dev/null push -> deny
          A=b /usr/bin/git push -> deny
          env A=b timeout 5 nice git push -> deny
          'git' pu''sh -> deny
          \\git push -> deny
          git pu\\⏎sh -> deny
          bash -lc 'cd x; git push' -> deny
          sh -c curl -> deny
          eval git push -> deny
          ls | xargs rm -f -r -> deny
          find . -exec rm -fr {} + -> deny
          f() { curl x; }; f -> deny
          """)
  void underAutoEveryPartIsJudged(String command, String expected) throws IOException {
    assertThat(ruling(desk.workspace(), "auto", command)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "ask, ls, ask",
    "ask, npm test && make, allow",
    "yolo, touch x > y, allow",
    "yolo, git reset --hard, allow",
    "yolo, touch x; git push, deny",
    "yolo, $g push, deny",
    "yolo, echo rm -rf d | sh, deny",
    "yolo, bash <<END⏎rm -rf d⏎END, deny",
    "yolo, git commit --no-verify, deny",
    "yolo, git -c core.hooksPath=/dev/null commit, deny"
  })
  void rulesHoldInTheOtherModes(String mode, String command, String expected) throws IOException {
    assertThat(ruling(desk.workspace(), mode, command)).isEqualTo(expected);
  }

  @Provide
  Arbitrary<List<String>> wrappings() {
    return Arbitraries.of(
            "ls && %s",
            "%s || true",
            "(%s)",
            "{ %s; }",
            "echo $(%s)",
            "ls | %s",
            "ls\n%s",
            "if true; then %s; fi",
            "ls & %s",
            "cat <(%s)",
            "x=\"$(%s)\"",
            "%s 2>&1")
        .list()
        .ofMaxSize(4);
  }

  @Property(tries = 150, seed = "5")
  void noNestingHidesADeniedOrUnknownCommand(@ForAll("wrappings") List<String> wrappings)
      throws IOException {
    UnaryOperator<String> wrap =
        command ->
            wrappings.stream()
                .reduce(command, (inner, outer) -> outer.formatted(inner).replace("((", "( ("));
    Path folder = Files.createDirectories(Path.of("target/rules").toAbsolutePath());
    assertThat(ruling(folder, "yolo", wrap.apply("git push"))).isEqualTo("deny");
    assertThat(ruling(folder, "auto", wrap.apply("touch x"))).isEqualTo("ask");
  }

  @Test
  void aProjectCanDenyAndTheDenialIsARecord() throws IOException {
    desk.settings("permissions.allow = ['touch']");
    desk.put("assay.toml", "permissions.deny = ['touch b']");
    Ran ran = desk.task("--perm auto", bash("touch a && ls"), bash("touch b"), done());
    assertThat(ran.outputs()).containsExactly("a\nassay.toml\n");
    assertThat(ran.events(ToolDenied.class))
        .singleElement()
        .extracting(ToolDenied::reason)
        .asString()
        .contains("touch b");
  }

  @Test
  void aSensitiveFileIsWithheldFromAMentionToo() throws IOException {
    desk.put(".ssh/shot.png", "hunter2");
    Ran ran = desk.with("", List.of("See @.ssh/shot.png"), done());
    assertThat(ran.events(ImageAttached.class)).isEmpty();
    assertThat(ran.out()).contains("credential path");
  }

  @Test
  void namingACredentialFileIsNotReadingIt() throws IOException {
    desk.put(".env", "hunter2");
    Ran ran =
        desk.task(
            bash("echo \".env\" >> .gitignore"),
            bash("echo .env; cat .env"),
            bash("echo x > .env"),
            done());
    assertThat(desk.text(".gitignore")).isEqualTo(".env\n");
    assertThat(ran.events(ToolDenied.class)).hasSize(2);
  }
}
