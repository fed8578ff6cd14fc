package dev.assay.signal;

import static java.util.stream.Collectors.toSet;

import dev.assay.context.Demands;
import dev.assay.context.Profile;
import dev.assay.gate.change.Change;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether the model found the place before it changed it, and kept to it. */
final class Localisation {
  private static final int BROAD_LOOK = 8;
  private static final int READ_PER_CHANGED = 10;
  private static final Set<String> EDITING = Set.of("edit_file", "apply_patch", "write_file");

  static final List<Signal> ALL =
      List.of(
          new Signal(
              "candidate_dossier",
              3,
              "Eight or more looks before the first edit, and no candidate files named",
              "",
              Localisation::dossier),
          new Signal(
              "unread_edits",
              5,
              "A file was edited that the model had not seen",
              "",
              Localisation::unreadEdits),
          new Signal(
              "context_use",
              3,
              "Over ten files were read for each that changed",
              "",
              Localisation::contextUse),
          new Signal(
              "edit_surface",
              5,
              "The change is over the diff budget, in a task that is not a long one",
              "Take back what the task does not need",
              Localisation::surface),
          new Signal(
              "scratch_files",
              4,
              "Scratch files are left in the change",
              "Remove them",
              trail ->
                  Indication.of(
                      "left behind",
                      trail.change().stream()
                          .filter(edit ->
                              edit.fate() == Diff.Fate.ADDED
                                  && Clues.SCRATCH.matches(edit.path())
                                  && !Demands.asksFor(trail.start.task(), edit.path())))),
          new Signal(
              "stale_edits",
              4,
              "An edit failed again, with no fresh look at the file",
              "",
              Localisation::staleEdits));

  private Localisation() {}

  static boolean isALook(Mark.Act act) {
    return act.tool().matches("read_file|read_output|grep|glob|list_dir")
        || act.does(Doing.READS)
        || act.does(Doing.SEARCHES)
        || act.does(Doing.REVIEWS);
  }

  private static Indication dossier(Trail trail) {
    Optional<Mark.Edit> first = trail.edits.stream().filter(trail::isSource).findFirst();
    int record = first.map(Mark::record).orElse(0);
    long looks = trail.acts.between(0, record).stream().filter(Localisation::isALook).count();
    return looks < BROAD_LOOK
        ? Indication.unknown("no broad search came before an edit")
        : Indication.of(
            looks + " looks, and no candidates named before the edit of",
            first.stream()
                .filter(_ -> !trail.says(Set.of("candidates", "candidate files"), 0, record)));
  }

  private static Indication unreadEdits(Trail trail) {
    Map<String, Integer> seen = new HashMap<>();
    // A command may have been run from any folder, so the name alone is compared.
    Stream.concat(trail.reads.stream(), trail.glimpses.stream())
        .forEach(read -> seen.merge(nameOf(read), read.record(), Math::min));
    return Indication.of(
        "edited unseen",
        trail.edits.stream()
            .filter(edit ->
                edit.fate() == Diff.Fate.CHANGED
                    && !edit.path().equals(Footprints.UNNAMED)
                    && !trail.hasMade(edit.path())
                    && seen.getOrDefault(nameOf(edit), Integer.MAX_VALUE) > edit.record()));
  }

  private static String nameOf(Mark file) {
    return file.text().substring(file.text().lastIndexOf('/') + 1);
  }

  private static Indication contextUse(Trail trail) {
    Set<String> changed = trail.change().stream().map(Mark.Edit::path).collect(toSet());
    Set<String> read = trail.reads.stream().map(Mark::text).collect(toSet());
    String counts =
        read.stream().filter(changed::contains).count()
            + " of the "
            + Words.count(read.size(), "file")
            + " read changed";
    return changed.isEmpty()
        ? Indication.unknown("nothing changed")
        : read.size() <= READ_PER_CHANGED * changed.size()
            ? Indication.clear(counts)
            : Indication.of(
                counts + "; not used",
                trail.reads.stream().filter(file -> !changed.contains(file.text())));
  }

  private static Indication surface(Trail trail) {
    List<Mark.Edit> change = trail.change();
    int lines = change.stream().mapToInt(Mark.Edit::lines).sum();
    return trail.profile.is(Profile.Trait.LONG)
        ? Indication.unknown("a long task is expected to be large")
        : Indication.of(
            Words.count(lines, "line") + " in",
            change.stream().filter(_ -> Change.isOverBudget(change.size(), lines)));
  }

  private static Indication staleEdits(Trail trail) {
    Set<String> missed = new HashSet<>();
    List<Mark> again = new ArrayList<>();
    for (Mark.Act act : trail.acts.after(0)) {
      if (isALook(act)) {
        missed.clear();
      } else if (EDITING.contains(act.tool()) && act.end() != Mark.Act.End.FAILED) {
        missed.remove(act.subject());
      } else if (EDITING.contains(act.tool()) && !missed.add(act.subject())) {
        again.add(act);
      }
    }
    return Indication.of("failed again with no fresh look", again.stream());
  }
}
