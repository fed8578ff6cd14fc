package dev.assay.bench;

import dev.assay.config.Table;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Outcome;
import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import dev.assay.tool.Bash;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds what a project asks for against what the model's commands will find. */
record Toolchains(Shell shell, Path root, Cancellation cancellation) {
  private static final Pattern VERSION =
      Pattern.compile("(?m)(?:^v|Python |go version go|rustc |version \")(\\d+(?:\\.\\d+)*)");

  /** {@code declaration} is an entry of {@code preflight.toml}, and {@code text} is its file's. */
  Optional<String> mismatch(Table declaration, String text) throws IOException {
    Matcher wants = Pattern.compile(declaration.text("wants"), Pattern.MULTILINE).matcher(text);
    if (!wants.find()) {
      return Optional.empty();
    }
    String probe = declaration.text("probe");
    Outcome outcome =
        shell.run(probe, root, Bash.UNATTENDED, Duration.ofSeconds(10), cancellation, _ -> {});
    Matcher has = VERSION.matcher(outcome.output());
    String asks =
        declaration.text("file")
            + " asks for "
            + wants.group(1)
            + ", and `"
            + probe.replaceFirst("^\\w+=\\S+ ", "")
            + "` ";
    if (!outcome.succeeded() || !has.find()) {
      return Optional.of(asks + "fails");
    }
    int[] wanted = numbers(wants.group(1));
    int order = Arrays.compare(Arrays.copyOf(numbers(has.group(1)), wanted.length), wanted);
    return Optional.of(asks + "says " + has.group(1))
        .filter(_ -> order < 0 || (order > 0 && declaration.flag("pinned", false)));
  }

  private static int[] numbers(String version) {
    return Arrays.stream(version.split("\\.", -1))
        .mapToInt(part -> part.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(part))
        .toArray();
  }

  Optional<String> missing(String command) {
    String program = command.split(" ", 2)[0];
    return Optional.of(program + " is not on PATH")
        .filter(_ ->
            !program.contains("/") && new Programs(shell.environment()).find(program).isEmpty());
  }
}
