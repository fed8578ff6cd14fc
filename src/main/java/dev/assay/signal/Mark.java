package dev.assay.signal;

import dev.assay.workspace.Diff;
import java.util.List;

/** Something that a record shows. */
interface Mark {
  int record();

  /** In a few words. */
  String text();

  /** One that is no more than that. */
  record Plain(int record, String text) implements Mark {}

  /** A labelled line of a reply. The label is in lower case. */
  record Note(int record, String label, String text) implements Mark {}

  /** A file that the model changed. */
  record Edit(int record, String text, Diff.Fate fate, int lines) implements Mark {
    String path() {
      return text;
    }
  }

  /**
   * A tool call and what came of it.
   *
   * @param sameness is equal for calls with the same arguments and output
   * @param printed the same, for the output alone
   */
  record Act(
      int record,
      String tool,
      String subject,
      End end,
      List<Deed> deeds,
      int sameness,
      int printed,
      int size,
      boolean isEncoded,
      long millis)
      implements Mark {
    /** How a call ended. */
    enum End {
      OK,
      FAILED,
      TIMED_OUT,
      MALFORMED,
      DENIED
    }

    @Override
    public String text() {
      return tool.equals("bash") ? subject : (tool + " " + subject).strip();
    }

    boolean does(Doing doing) {
      return deeds.stream().anyMatch(deed -> deed.does(doing));
    }
  }
}
