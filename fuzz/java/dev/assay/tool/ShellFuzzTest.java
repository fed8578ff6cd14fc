package dev.assay.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.syntax.ShellLine;
import dev.assay.testing.Harness;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;

/** The input is a command line. It is judged, and never run. */
class ShellFuzzTest extends Harness {
  /**
   * POSIX's tokens, for a line with no expansion, group or redirection: a comment, an operator or a
   * word.
   */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G[ \\t]*+(?:#[^\\n]*+|([;&|\\n])"
              + "|((?:[^ \\t\\n;&|'\"\\\\]++|'[^']*+'|\"[^\"\\\\]*+\"|\\\\[^\\n])++))");

  private static final Pattern QUOTED = Pattern.compile("(?s)'([^']*)'|\"([^\"]*)\"|\\\\(.)");

  private Permissions permissions;

  @BeforeEach
  void setRules() throws IOException {
    Files.writeString(
        folder.resolve(Settings.FILE),
        "permissions = { allow = ['make'], deny = ['curl', 'git push'] }");
    Folders folders = new Folders(folder, folder, folder);
    permissions =
        new Permissions(
            Settings.load(Map.of(Setting.PERM, "auto"), Map.of(), folder, folders),
            new PathPolicy(folder, folders),
            () -> true,
            _ -> false);
  }

  @Override
  protected void check(byte[] input) {
    String command = text(input);
    assertThat(permissions.judge("curl x && " + command))
        .as("after a denied command")
        .isNotInstanceOf(Permissions.Ruling.Allow.class);
    if (permissions.judge(command) instanceof Permissions.Ruling.Allow
        && !command.matches("(?s).*[$`(){}<>].*")) {
      assertThat(
              ShellLine.parse(command).parts().stream()
                  .map(part -> part.words().getFirst())
                  .toList())
          .as("the programs that were judged in %s", command)
          .containsAll(programs(command));
    }
  }

  /** What a shell would run, up to the first thing that this reader does not know. */
  private static List<String> programs(String command) {
    List<String> programs = new ArrayList<>();
    boolean isFirst = true;
    for (Matcher token = TOKEN.matcher(command); token.find(); ) {
      String word = token.group(2);
      if (word == null) {
        isFirst = true;
      } else if (isFirst && !word.matches("(?s)[A-Za-z_]\\w*\\+?=.*|!|if|then|else|fi|do|done")) {
        isFirst = false;
        if (!word.matches("for|select")) {
          programs.add(QUOTED.matcher(word).replaceAll("$1$2$3"));
        }
      }
    }
    return programs;
  }
}
