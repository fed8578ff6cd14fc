package dev.assay.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.config.Preferences;
import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.context.Extension;
import dev.assay.context.Library;
import dev.assay.context.Reach;
import dev.assay.context.Rules;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Programs;
import dev.assay.gate.Ecosystems;
import dev.assay.gate.Gates;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.Roles;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Scrubber;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.session.Session;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import dev.assay.workspace.Inventory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Looks over a project on this machine alone: no model, no network, and none of its commands. */
final class Health {
  private static final long LARGEST_READ = 1 << 20;
  private static final long LARGE_BYTES = 5 << 20;
  private static final int LONG_LINES = 1000;
  private static final Pattern LEFT_OVER = Pattern.compile("\\b(?:TODO|FIXME|XXX)\\b");
  private static final Pattern CONFLICT = Pattern.compile("(?m)^<{7} .*\\R(?s:.*?)^>{7} ");

  private final Table expected = Resources.toml(Health.class, "health.toml");
  private final Reach reach;
  private final Programs programs;

  private final List<String> files;
  private final List<Row> rows = new ArrayList<>();

  private Health(Reach reach, Programs programs) throws IOException {
    this.reach = reach;
    this.programs = programs;
    this.files = Inventory.of(reach.policy(), programs, reach.folders()).atBase().files();
  }

  static Page examine(Session session) throws IOException {
    Preferences preferences = session.preferences();
    Health health = new Health(session.workshop().reach(), new Programs(preferences.environment()));
    health.gates(Gates.configured(preferences.settings().gates()));
    health.usualFiles();
    health.contents(
        new Scrubber(preferences.environment(), session.workshop().models().keyVariables()),
        session.cancellation());
    health.instructions();
    long warnings = health.rows.stream().filter(row -> row.tone() == Tone.WARNING).count();
    health.rows.add(
        new Row(
            "audit",
            Words.count(warnings, "thing")
                + " to look at in "
                + Words.count(health.files.size(), "file")
                + ". Nothing was run or sent; /gates runs the gates"));
    return new Page("audit", health.rows);
  }

  private void report(String label, Collection<String> faults, String problem, String otherwise) {
    rows.add(
        faults.isEmpty()
            ? new Row(label, otherwise)
            : new Row(label, "look: " + problem + ": " + Words.some(faults)).in(Tone.WARNING));
  }

  private void gates(List<Gate> configured) {
    List<Gate> gates =
        configured.isEmpty() ? Ecosystems.detect(reach.root(), files, programs) : configured;
    Roles roles = new Roles(gates);
    Map<Role, Long> counts = files.stream().collect(groupingBy(roles::of, counting()));
    report(
        "gates",
        gates.stream().anyMatch(Gate::tests) ? List.of() : List.of("assay init"),
        "no gate runs tests, so no change can be verified; see",
        Words.some(gates.stream().map(Gate::name).toList()));
    rows.add(
        new Row(
            "code",
            Words.count(counts.getOrDefault(Role.SOURCE, 0L), "source file")
                + ", "
                + Words.count(counts.getOrDefault(Role.TEST, 0L), "test file")));
  }

  private void usualFiles() {
    Table usual = expected.table("usual");
    report(
        "files",
        usual.keys().stream()
            .filter(what -> files.stream().noneMatch(Glob.of(usual.texts(what))::matches))
            .toList(),
        "missing",
        "has " + String.join(", ", usual.keys()));
    Table locks = expected.table("locks");
    report(
        "locks",
        locks.keys().stream()
            .filter(manifest ->
                files.contains(manifest)
                    && locks.texts(manifest).stream().noneMatch(files::contains))
            .toList(),
        "no lock file pins the dependencies of",
        "no manifest lacks its lock file");
  }

  private void contents(Scrubber scrubber, Cancellation cancellation) throws IOException {
    Roles roles = new Roles(List.of());
    List<String> secrets = new ArrayList<>();
    List<String> conflicts = new ArrayList<>();
    List<String> large = new ArrayList<>();
    long leftOver = 0;
    for (String path : files) {
      cancellation.check();
      Path file = reach.root().resolve(path);
      long size =
          Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.isReadable(file)
              ? Files.size(file)
              : 0;
      String text = size == 0 || size > LARGEST_READ ? "" : Files.readString(file, ISO_8859_1);
      Role role = roles.of(path);
      boolean isSource = role == Role.SOURCE;
      if (reach.policy().isCredential(path)
          || (role != Role.TEST
              && Scrubber.markersIn(scrubber.scrub(text)).stream()
                  .anyMatch(marker -> Scrubber.isCertain(marker) && !text.contains(marker)))) {
        secrets.add(path);
      }
      if (text.contains("\n>>>>>>> ") && CONFLICT.matcher(text).find()) {
        conflicts.add(path);
      }
      if (size > LARGE_BYTES || (isSource && text.lines().count() > LONG_LINES)) {
        large.add(path);
      }
      leftOver += isSource ? LEFT_OVER.matcher(text).results().count() : 0;
    }
    report(
        "secrets",
        secrets,
        "what looks like a credential is in",
        "none seen in files of up to 1 MiB, tests aside");
    report("conflicts", conflicts, "merge markers are in", "no merge markers");
    report("size", large, "over 5 MiB, or source of over 1,000 lines", "no file is very large");
    rows.add(new Row("notes", leftOver + " TODO, FIXME or XXX in source"));
  }

  private void instructions() {
    List<String> broken = new ArrayList<>();
    Library library = new Library(reach, broken::add);
    Arrays.stream(Extension.Kind.values()).forEach(library::all);
    List<String> rules =
        new Rules(reach, broken::add).standing().stream().map(Rules.Rule::source).toList();
    report(
        "agents",
        broken,
        "not everything can be read",
        rules.isEmpty()
            ? "no rules; /draft-rules writes an AGENTS.md"
            : "rules from " + Words.some(rules));
  }
}
