package dev.assay.command;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.context.Extension;
import dev.assay.context.Library;
import dev.assay.context.SkillOffer;
import dev.assay.model.ModelException;
import dev.assay.projection.Excerpt;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.session.Job;
import dev.assay.session.Session;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Shows and runs what the {@link Library} holds: skills, roles and commands. */
final class Shelves {
  private static final int MOST_LISTED = 40;
  private static final int LONGEST_DESCRIPTION = 200;

  private Shelves() {}

  /** All of a kind. What is broken is said first. */
  static List<Extension> all(Session session, Extension.Kind kind) throws IOException {
    return new Library(
            session.workshop().reach(),
            complaint ->
                session.tell(new Page("", List.of(new Row("warning", complaint).in(Tone.WARNING)))))
        .all(kind);
  }

  static void listSkills(Session session, String words) throws IOException {
    session.tell(
        list("skills", Library.visible(all(session, Extension.Kind.SKILL)), words, "/skills"));
  }

  /** With no words, a large collection is only counted. */
  static Page list(String title, List<Extension> all, String words, String command) {
    Map<String, Long> sizes =
        all.stream().collect(groupingBy(Extension::origin, LinkedHashMap::new, counting()));
    List<Row> rows = new ArrayList<>();
    if (words.isEmpty()) {
      all.stream()
          .filter(each -> sizes.getOrDefault(each.origin(), 0L) <= MOST_LISTED)
          .map(Shelves::row)
          .forEach(rows::add);
      sizes.forEach((origin, size) -> {
        if (size > MOST_LISTED) {
          rows.add(
              new Row("more", size + " from " + origin + "; " + command + " WORDS searches them"));
        }
      });
    } else {
      SkillOffer.search(all, words).stream()
          .limit(MOST_LISTED / 2)
          .map(Shelves::row)
          .forEach(rows::add);
    }
    return rows.isEmpty() ? Page.note(title, "none speaks of that") : new Page(title, rows);
  }

  /** The label is the harness's word, since a name could pass for one. */
  static Row row(Extension each) {
    String description = each.description();
    return new Row(
        Words.of(each.kind()),
        each.name() + " (" + each.origin() + "): " + Excerpt.of(description, LONGEST_DESCRIPTION));
  }

  static void showSkill(Session session, String name) throws IOException {
    session.tell(page(require(session, Extension.Kind.SKILL, name, "/skills")));
  }

  static Page page(Extension each) {
    return new Page(
        each.name(),
        List.of(
            new Row(Words.of(each.kind()), each.name() + ": " + each.description()),
            new Row("from", each.file().map(Path::toString).orElse("Assay itself")),
            new Row("text", each.sheet().body()).as(Row.Form.MARKDOWN)));
  }

  static void role(Session session, String argument) throws IOException, ModelException {
    String[] words = argument.split("\\s+", 2);
    if (argument.isEmpty()) {
      session.tell(list("roles", Library.visible(all(session, Extension.Kind.ROLE)), "", "/role"));
    } else if (words.length == 1) {
      List<Extension> roles = all(session, Extension.Kind.ROLE);
      session.tell(
          Library.find(roles, argument)
              .map(Shelves::page)
              .orElseGet(() -> list("roles", roles, argument, "/role")));
    } else {
      Extension role = require(session, Extension.Kind.ROLE, words[0], "/role");
      start(session, "/role " + argument, role, role.asRole());
    }
  }

  /** Runs a command that a file defines, or a skill by its name. */
  static void run(Session session, String name, String argument)
      throws IOException, ModelException {
    String typed = (name + " " + argument).strip();
    Optional<Extension> command =
        Library.find(all(session, Extension.Kind.COMMAND), name.substring(1));
    if (command.isPresent()) {
      start(
          session,
          typed,
          command.get(),
          "That command stands for:\n" + command.get().filled(argument));
    } else {
      Extension skill =
          Library.find(
                  new Library(session.workshop().reach(), _ -> {}).all(Extension.Kind.SKILL),
                  name.substring(1))
              .orElseThrow(
                  () -> new UsageException("There is no command " + name + "; /help lists them"));
      start(session, typed, skill, "That names a skill, which says:\n" + skill.filled(argument));
    }
  }

  private static void start(Session session, String typed, Extension extension, String instructions)
      throws IOException, ModelException {
    session.start(
        new Job.Errand(
            typed,
            extension.modeWithin(session.preferences().settings().text(Setting.MODE)),
            instructions));
  }

  static Extension require(Session session, Extension.Kind kind, String name, String lister)
      throws IOException {
    return Library.find(all(session, kind), name)
        .orElseThrow(() ->
            new UsageException(
                (name.isEmpty()
                        ? "Name a " + Words.of(kind)
                        : "No " + Words.of(kind) + " is called " + name)
                    + "; "
                    + lister
                    + " lists them"));
  }
}
