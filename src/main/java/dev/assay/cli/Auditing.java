package dev.assay.cli;

import static java.util.stream.Collectors.toMap;

import dev.assay.agent.Opinion;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.exec.Trash;
import dev.assay.gate.Gates;
import dev.assay.gate.audit.Aibom;
import dev.assay.gate.audit.Audit;
import dev.assay.gate.audit.Detector;
import dev.assay.gate.audit.Sarif;
import dev.assay.gate.audit.Suspicion;
import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Roles;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Scrubber;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.ui.JsonLines;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import dev.assay.workspace.PatchFile;
import dev.assay.workspace.PathPolicy;
import dev.assay.workspace.PullRequest;
import dev.assay.workspace.Revisions;
import dev.assay.workspace.Snapshots;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code assay audit}: finds the change that is meant, and prints its flags. */
final class Auditing {
  private static final Pattern AGENT_TRAILER =
      Pattern.compile(
          "(?im)^(?:(?:assisted|generated)-by: *|co-authored-by:"
              + " *(?=.*(?:claude|copilot|cursor|codex|aider|devin|gemini|assay)))([^<\n"
              + "]+)");

  private final Host host;
  private final Args args;
  private final Project project;
  private final Roles roles;
  private final Map<String, String> models = new TreeMap<>();

  Auditing(Host host, Args args, Project project) {
    this.host = host;
    this.args = args;
    this.project = project;
    this.roles = new Roles(Gates.configured(project.settings().gates()));
  }

  Exit run() throws IOException, ModelException {
    Optional<String[]> aibom = args.find(Flag.EMIT_AIBOM).map(given -> given.split(":", 2));
    Optional<Aibom.Format> format =
        aibom.map(parts ->
            Words.find(Aibom.Format.class, parts[0])
                .orElseThrow(() ->
                    UsageException.unknown(
                        "--emit-aibom is \"" + parts[0] + "\"", List.of("cyclonedx", "spdx"))));
    Path temporary = Trash.temporary(host.environment());
    try {
      Change change = change(temporary);
      Scrubber scrubber = project.scrubber();
      Map<String, String> rules =
          Audit.DETECTORS.stream()
              .collect(
                  toMap(
                      Detector::name,
                      Detector::description,
                      (first, _) -> first,
                      LinkedHashMap::new));
      List<Suspicion> flags = new ArrayList<>(Audit.of(change));
      if (args.has(Flag.JUDGE)) {
        Model judge = project.models().open();
        PathPolicy policy = project.policy();
        flags.addAll(
            Opinion.of(
                new Change(
                    change.files().stream()
                        .filter(file -> !policy.isCredential(file.path()))
                        .toList(),
                    change.tree(),
                    roles,
                    change.intent()),
                judge,
                scrubber));
        rules.putAll(Opinion.RULES);
        models.put(judge.name(), "Judged the change");
      }
      flags.replaceAll(flag ->
          new Suspicion(
              flag.rule(), flag.path(), flag.line(), scrubber.scrub(flag.message()), flag.also()));
      print(change, rules, flags);
      if (format.isPresent()) {
        emit(change, flags, format.get(), aibom.orElseThrow());
      }
      return Exit.OK;
    } finally {
      Trash.delete(temporary);
    }
  }

  private Change change(Path temporary) throws IOException {
    String operand = args.operand();
    if (Stream.of(!operand.isEmpty(), args.has(Flag.DIFF_FILE), args.has(Flag.DIFF_STDIN))
            .filter(given -> given)
            .count()
        > 1) {
      throw new UsageException(
          "Name one change: a range, a pull request, --diff-file or --diff-stdin");
    } else if (PullRequest.isNamedBy(operand)) {
      PullRequest request = PullRequest.fetch(operand, host.environment());
      return ofPatch(request.patch(), request.title(), temporary);
    } else if (!operand.isEmpty()) {
      Revisions range = Revisions.of(project.programs(), project.root(), operand);
      AGENT_TRAILER
          .matcher(range.trailers())
          .results()
          .forEach(agent -> models.put(agent.group(1).strip(), "Named as an author in a commit"));
      return Change.between(
          range.before(), range.after(), range.diff(), roles, intent(range.subjects()));
    } else if (args.has(Flag.DIFF_FILE) || args.has(Flag.DIFF_STDIN)) {
      PatchFile patch = host.patch(args.find(Flag.DIFF_FILE).orElse("-"));
      return ofPatch(patch, patch.subject(), temporary);
    }
    String base =
        Snapshots.resolve(project.programs(), project.root(), args.find(Flag.BASE).orElse("HEAD"));
    Snapshots snapshots = snapshots(temporary);
    return between(snapshots, snapshots.adopt(base), snapshots.captureBase(), "");
  }

  /**
   * Whole files tell more than hunks, so the workspace's are used if the patch is to or from them.
   */
  private Change ofPatch(PatchFile patch, String subject, Path temporary) throws IOException {
    Diff diff = patch.diff();
    if (Files.exists(project.root().resolve(".git"))
        && diff.files().stream()
            .allMatch(file ->
                file.fate() != Diff.Fate.CHANGED
                    || new File(project.root().toFile(), file.path()).exists())) {
      Snapshots snapshots = snapshots(temporary);
      String here = snapshots.captureBase();
      for (boolean reversed : List.of(true, false)) {
        try {
          String other = patch.applyTo(snapshots.store(), here, reversed);
          return reversed
              ? between(snapshots, other, here, subject)
              : between(snapshots, here, other, subject);
        } catch (IOException _) {
          // It does not fit this way round.
        }
      }
    }
    return Change.of(diff, roles, intent(subject));
  }

  private Snapshots snapshots(Path temporary) throws IOException {
    return new Snapshots(project.policy(), project.programs(), project.folders(), temporary);
  }

  private Change between(Snapshots snapshots, String before, String after, String subject)
      throws IOException {
    return Change.between(
        snapshots.store().tree(before),
        snapshots.store().tree(after),
        Diff.parse(snapshots.patch(before, after)),
        roles,
        intent(subject));
  }

  private String intent(String otherwise) {
    return args.find(Flag.TASK).orElse(otherwise);
  }

  private void print(Change change, Map<String, String> rules, List<Suspicion> flags) {
    switch (project.settings().text(Setting.OUTPUT_FORMAT)) {
      case "sarif" -> new JsonLines(host.out()).print(Sarif.of(rules, flags));
      case "json" ->
          new JsonLines(host.out())
              .print(
                  Jsons.object()
                      .put("type", "audit")
                      .put("files", change.files().size())
                      .put("whole_files", change.tree().isPresent())
                      .putPOJO("flags", flags));
      default -> {
        flags.forEach(flag -> host.out().println(Printable.line(flag.describe())));
        host.out()
            .println(
                Words.count(flags.size(), "flag")
                    + " in "
                    + Words.count(change.files().size(), "file")
                    + (change.tree().isPresent() ? "" : ", from the diff's hunks alone")
                    + ". Flags advise; nothing was run.");
      }
    }
  }

  private void emit(Change change, List<Suspicion> flags, Aibom.Format format, String[] given)
      throws IOException {
    List<String> paths = change.files().stream().map(FileChange::path).toList();
    Instant now = Instant.now();
    Aibom aibom =
        new Aibom(
            args.operand().isEmpty() ? "change" : args.operand(),
            paths,
            change.tree().isEmpty() ? Map.of() : change.tree().get().read(paths),
            models,
            flags,
            now);
    Path file =
        given.length == 2
            ? host.path(given[1])
            : project
                .folders()
                .ensure("audits")
                .resolve(now.toEpochMilli() + "." + Words.of(format) + ".json");
    try {
      Files.writeString(file, aibom.as(format).toPrettyString() + "\n");
    } catch (FileSystemException e) {
      throw new UsageException(
          "Cannot write " + file + "; check that its folder exists and may be written", e);
    }
    host.err().println(Printable.line("Wrote " + file));
  }
}
