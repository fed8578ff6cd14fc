package dev.assay.cli;

import dev.assay.config.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/**
 * Writes the program's help, man page and completions for the build, into the folder that it is
 * given.
 */
public final class Pages {
  private Pages() {}

  public static void main(String[] args) throws IOException {
    Map<String, String> pages =
        Map.of(
            "lib/help.txt", Help.text(),
            "lib/version.txt", Help.version(),
            "share/man/man1/assay.1", manPage(),
            "share/bash-completion/completions/assay", Completion.script("bash"),
            "share/zsh/site-functions/_assay", Completion.script("zsh"),
            "share/fish/vendor_completions.d/assay.fish", Completion.script("fish"));
    for (Map.Entry<String, String> page : pages.entrySet()) {
      Path file = Path.of(args[0], page.getKey());
      Files.createDirectories(file.getParent());
      Files.writeString(file, page.getValue());
    }
  }

  private static String manPage() {
    StringBuilder tables = new StringBuilder();
    for (Help.Section section : Help.sections()) {
      tables.append(".SH ").append(section.title().toUpperCase(Locale.ROOT)).append('\n');
      if (!section.note().isEmpty()) {
        tables.append(roff(section.note())).append('\n');
      }
      for (Help.Term term : section.terms()) {
        tables
            .append(".TP\n\\fB")
            .append(roff(term.name()))
            .append("\\fR\n\\&")
            .append(roff(term.meaning()))
            .append('\n');
      }
    }
    return Resources.text(Pages.class, "assay.1")
        .replace("@VERSION@", Resources.version())
        .replace("@TAGLINE@", Help.TAGLINE)
        .replace("@TABLES@\n", tables);
  }

  /** A bare dash would be set as a hyphen, which no shell takes for one. */
  private static String roff(String text) {
    return text.replace("\\", "\\e").replace("-", "\\-");
  }
}
