package dev.assay.signal;

import dev.assay.syntax.ShellLine;
import dev.assay.workspace.Diff;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The files that calls touched. For a shell command, that is as far as its words show. */
final class Footprints {
  private static final Pattern PATH = Pattern.compile("[^\\s\\x00$?|^\\\\]{1,300}");

  private static final Pattern QUOTED_FILE =
      Pattern.compile("['\"]([\\w./-]{1,200}\\.\\w{1,5})\\\\?['\"]");

  /**
   * Stands for the files of a patch that is not on the line. Like a path outside the workspace, it
   * is in no change.
   */
  static final String UNNAMED = "/(files of a patch)";

  final Marks<Mark.Edit> edits = new Marks<>();
  final Marks<Mark> reads = new Marks<>();
  final Marks<Mark> glimpses = new Marks<>();

  private final Set<String> made = new HashSet<>();
  private final String workspace;

  Footprints(String workspace) {
    this.workspace = workspace;
  }

  void ran(int seq, String command, ShellLine line, List<Deed> deeds, String output) {
    line.outputs()
        .forEach(path ->
            edited(seq, deeds.isEmpty() ? path : deeds.getLast().pathOf(path), Diff.Fate.ADDED));
    deeds.forEach(deed -> did(seq, deed, output));
    if (writesByScript(command, deeds)) {
      QUOTED_FILE
          .matcher(command)
          .results()
          .limit(1)
          .forEach(file -> {
            // It may as well be the file that it reads and puts back.
            reads.add(new Mark.Plain(seq, named(file.group(1))));
            edited(
                seq, file.group(1), command.contains("read") ? Diff.Fate.CHANGED : Diff.Fate.ADDED);
          });
    } else if (deeds.stream().anyMatch(deed -> deed.does(Doing.PATCHES))) {
      List<Diff.File> files = Diff.parse(command).files();
      files.forEach(file -> edited(seq, file.path(), file.fate()));
      if (files.isEmpty()) {
        add(new Mark.Edit(seq, UNNAMED, Diff.Fate.CHANGED, 0));
      }
    }
  }

  /** Whether a script that is given on the line writes a file. */
  static boolean writesByScript(String command, List<Deed> deeds) {
    return deeds.stream()
            .anyMatch(deed -> deed.text().matches("(?s)(python[\\d.]*|node)( -[ce]? .*| -|)"))
        && Clues.SCRIPT_WRITES.matcher(command).find();
  }

  void patched(int seq, String diff, String report) {
    for (Diff.File file : Diff.parse(diff).files()) {
      boolean isNew = report.lines().anyMatch(("Made " + file.path())::equals);
      add(
          new Mark.Edit(
              seq,
              file.path(),
              isNew ? Diff.Fate.ADDED : file.fate(),
              file.added().size() + file.removed().size()));
    }
  }

  private void did(int seq, Deed deed, String output) {
    List<String> paths = pathsOf(deed);
    if (deed.does(Doing.READS)) {
      paths.forEach(path -> reads.add(new Mark.Plain(seq, path)));
    } else if (deed.does(Doing.SEARCHES) && deed.text().matches("(?s)(git )?(e?grep|rg|ag) .*")) {
      glimpsed(seq, output);
      paths.stream().skip(1).forEach(path -> glimpses.add(new Mark.Plain(seq, path)));
    } else if (deed.does(Doing.REMOVES)) {
      paths.forEach(path -> edited(seq, path, Diff.Fate.DELETED));
    } else if (deed.does(Doing.WRITES)) {
      boolean isScripted = deed.text().matches("(?s)(sed|perl) .*");
      paths.stream()
          .filter(path ->
              !isScripted
                  || !path.replace(named(deed.folder()), "")
                      .matches("(\\d*,?\\d*)?[sy]\\W.*\\W[gI\\d]?|/.*/d"))
          .forEach(path -> edited(seq, path, isScripted ? Diff.Fate.CHANGED : Diff.Fate.ADDED));
    } else if (deed.does(Doing.COPIES) && paths.size() > 1) {
      edited(seq, paths.getLast(), Diff.Fate.ADDED);
    }
  }

  void glimpsed(int seq, String output) {
    output
        .lines()
        .filter(line -> line.indexOf(':') > 0)
        .map(line -> line.substring(0, line.indexOf(':')))
        .distinct()
        .filter(PATH.asMatchPredicate())
        .forEach(path -> glimpses.add(new Mark.Plain(seq, named(path))));
  }

  /** The arguments that could be files, by the names that the ledger has for them. */
  List<String> pathsOf(Deed deed) {
    return deed.operands().stream()
        .filter(word -> (word.contains(".") || word.contains("/")) && PATH.matcher(word).matches())
        .map(deed::pathOf)
        .map(this::named)
        .toList();
  }

  private String named(String path) {
    String relative =
        path.startsWith(workspace + "/") ? path.substring(workspace.length() + 1) : path;
    return relative.startsWith("./") ? relative.substring(2) : relative;
  }

  /**
   * A command does not say whether the file was there, so one that is new to the trail counts as
   * added.
   */
  private void edited(int seq, String path, Diff.Fate fate) {
    if (PATH.matcher(path).matches()
        && !path.contains("*")
        && !path.matches("/(dev|tmp|var/tmp)/.*")) {
      add(new Mark.Edit(seq, named(path), fate, 0));
    }
  }

  private void add(Mark.Edit edit) {
    edits.add(edit);
    if (edit.fate() == Diff.Fate.ADDED) {
      made.add(edit.path());
    }
  }

  boolean hasMade(String path) {
    return made.contains(path);
  }
}
