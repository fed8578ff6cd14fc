package dev.assay.command;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.config.UsageException;
import dev.assay.context.memory.Kept;
import dev.assay.context.memory.Memo;
import dev.assay.context.memory.Memory;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shows and changes what is remembered. */
final class MemoryCommand implements SlashCommand {
  private static final int MOST_LISTED = 50;
  private static final Pattern FILED =
      Pattern.compile("(?s)([\\p{L}\\p{N}_-]+)(?:/([\\p{L}\\p{N}_-]+))?:\\s+(.+)");

  @Override
  public String usage() {
    return "/memory [list [ROOM]|search WORDS|[global] add TEXT|[global] fact A | IS | B|forget"
        + " ID]";
  }

  @Override
  public String help() {
    return "Show or change what is remembered between runs";
  }

  @Override
  public void run(Session session, String argument) throws IOException {
    Memory memory = session.workshop().memory();
    String local = argument.replaceFirst("^global\\s+(?=(add|fact)\\s)", "");
    Memory.Scope scope = local.equals(argument) ? Memory.Scope.PROJECT : Memory.Scope.GLOBAL;
    String[] words = local.split("\\s+", 2);
    String rest = words.length == 2 ? words[1] : "";
    if (rest.isEmpty() && !words[0].matches("|list")) {
      throw new UsageException("Usage: " + usage());
    }
    session.tell(
        switch (words[0]) {
          case "", "list" ->
              list(
                  memory.all().stream()
                      .filter(
                          kept -> rest.isEmpty() || (placeOf(kept) + "/").startsWith(rest + "/"))
                      .toList());
          case "search" -> list(memory.search(rest, MOST_LISTED / 2));
          case "add", "fact" -> keep(memory, scope, words[0].equals("fact"), rest);
          case "forget" -> {
            if (!memory.forget(rest)) {
              throw new UsageException("No memo has the id " + rest + "; /memory lists them");
            }
            yield Page.note("memory", rest + " is forgotten");
          }
          default -> throw new UsageException("Usage: " + usage());
        });
  }

  private static String placeOf(Kept kept) {
    return kept.memo() instanceof Memo.Note note ? note.room() + "/" + note.drawer() : "facts";
  }

  private static Page list(List<Kept> found) {
    List<Row> rows =
        new ArrayList<>(
            found.stream()
                .limit(MOST_LISTED)
                .map(kept -> new Row(kept.id(), kept.said()))
                .toList());
    if (found.size() > MOST_LISTED) {
      rows.add(
          new Row(
              "more",
              "/memory list ROOM/DRAWER shows one of: "
                  + found.stream()
                      .collect(groupingBy(MemoryCommand::placeOf, TreeMap::new, counting()))
                      .entrySet()
                      .stream()
                      .map(place -> place.getKey() + " (" + place.getValue() + ")")
                      .collect(joining(", "))));
    }
    return rows.isEmpty()
        ? Page.note("memory", "nothing; /memory add keeps a note, and /learn draws lessons")
        : new Page("memory", rows);
  }

  private static Page keep(Memory memory, Memory.Scope scope, boolean isFact, String text)
      throws IOException {
    String[] parts = text.split("\\|", 3);
    Matcher filed = FILED.matcher(text);
    if (isFact && parts.length < 3) {
      throw new UsageException(
          "A fact has three parts, as in: /memory fact billing | is owned by | the payments team");
    }
    Memo memo =
        isFact
            ? new Memo.Fact(parts[0], parts[1], parts[2])
            : filed.matches()
                ? new Memo.Note(
                    filed.group(1), requireNonNullElse(filed.group(2), "general"), filed.group(3))
                : new Memo.Note("notes", "general", text);
    return Page.note(
        "memory",
        "kept as "
            + memory.keep(scope, memo, Optional.empty())
            + (scope == Memory.Scope.GLOBAL ? ", for every project" : ", for this project"));
  }
}
