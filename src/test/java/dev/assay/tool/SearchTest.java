package dev.assay.tool;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.DeskTest;
import dev.assay.testing.Toolchain;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SearchTest extends DeskTest {
  private static Turn grep(String pattern, String path) {
    return call("grep", Map.of("pattern", pattern, "path", path));
  }

  /** The results with ripgrep, which must be those without. */
  private List<String> bothWays(Turn... calls) throws IOException {
    Path ripgrep = Toolchain.require("rg");
    Path bin = Files.createDirectories(desk.home().resolveSibling("bin"));
    String path = desk.environment().get("PATH");
    desk.environment().put("PATH", bin + ":" + path);
    List<List<String>> results = new ArrayList<>();
    for (String script :
        List.of("echo unusable >&2", "touch " + bin + "/ran; exec " + ripgrep + " \"$@\"")) {
      Files.writeString(bin.resolve("rg"), "#!/bin/sh\n" + script).toFile().setExecutable(true);
      desk.shell("rm -rf late late.log");
      results.add(
          desk.task(Stream.concat(Arrays.stream(calls), Stream.of(done())).toArray(Turn[]::new))
              .outputs());
    }
    assertThat(bin.resolve("ran")).exists();
    assertThat(results.getLast()).isEqualTo(results.getFirst());
    return results.getLast();
  }

  @Test
  void ripgrepChangesNoResult() throws IOException {
    desk.put(".gitignore", "*.log\nout/\n");
    for (String path :
        List.of(
            ".hidden/a.txt",
            "a b/é.txt",
            "kept.log",
            "out/kept.txt",
            "out/no.txt",
            "no.log",
            ".env",
            "node_modules/m/no.js",
            "skipped.txt")) {
      desk.put(path, "needle\n");
    }
    desk.put(".ignore", "skipped.txt\n");
    desk.put("dos.txt", "\uFEFFneedle\r\n<b>\r\n");
    desk.put("binary", "needle\0");
    desk.commit();
    desk.shell(
        "git rm -qr --cached .env node_modules; git add -f kept.log out/kept.txt; ln -s dos.txt"
            + " link.txt");
    List<String> found =
        bothWays(
            bash("mkdir late; echo needle | tee late/new.txt late/no.log late.log"),
            grep("^needle$", "."),
            grep("(?<=n)eedle", "."),
            grep("\\<b\\>", "."),
            grep("needle", "node_modules"),
            grep("needle", "out"),
            grep("-x", "late"),
            call("glob", Map.of("pattern", "*.{txt,log}")));
    assertThat(found.get(1).replace(":1: needle", "").lines())
        .containsExactly(
            ".hidden/a.txt",
            "a b/é.txt",
            "dos.txt",
            "kept.log",
            "late/new.txt",
            "out/kept.txt",
            "skipped.txt");
    assertThat(found.subList(2, 8))
        .containsExactly(
            found.get(1),
            "dos.txt:2: <b>",
            "node_modules/m/no.js:1: needle",
            "out/kept.txt:1: needle",
            "[nothing found]",
            found.get(1).replace(":1: needle", ""));
  }

  @Test
  void textThatIsNotAsciiIsFoundEitherWay() throws IOException {
    desk.put("old.txt", "café here".getBytes(ISO_8859_1));
    desk.put("new.txt", "NAÏVE");
    assertThat(bothWays(grep("caf. here", "."), grep("(?i)naïve", ".")))
        .map(found -> found.split(":", 2)[0])
        .containsExactly("old.txt", "new.txt");
  }
}
