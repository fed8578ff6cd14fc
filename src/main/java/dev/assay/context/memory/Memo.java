package dev.assay.context.memory;

import java.util.List;

/** Something that is remembered. */
public sealed interface Memo {
  /** The room of the notes that are drawn from verified runs. */
  String LESSONS = "lessons";

  /** Prose, filed under a broad and a narrow heading. */
  record Note(String room, String drawer, String text) implements Memo {}

  /** A statement in three parts. */
  record Fact(String subject, String relation, String object) implements Memo {}

  default List<String> parts() {
    return switch (this) {
      case Note(String room, String drawer, String text) -> List.of(room, drawer, text);
      case Fact(String subject, String relation, String object) ->
          List.of(subject, relation, object);
    };
  }

  default String said() {
    return switch (this) {
      case Note(String room, String drawer, String text) -> room + "/" + drawer + ": " + text;
      case Fact _ -> String.join(" | ", parts());
    };
  }
}
