package dev.assay.ui.keys;

/** What a key does while something is being typed. */
public enum EditAction implements Action {
  SEND("Send the draft, or queue it to steer the task; in a list, take the choice"),
  NEW_LINE("Start a new line; so does Enter after a backslash"),
  LEFT("Move back a character"),
  RIGHT("Move on a character"),
  WORD_LEFT("Move back a word"),
  WORD_RIGHT("Move on a word"),
  LINE_START("Go to the start of the line, or of a list"),
  LINE_END("Go to the end of the line, or of a list"),
  PREVIOUS_LINE("Go up a line or a choice, or back in history"),
  NEXT_LINE("Go down a line or a choice, or on in history"),
  DELETE_BACK("Delete the character before the caret"),
  DELETE("Delete the character at the caret"),
  DELETE_OR_EXIT("The same; with nothing typed and nothing running, end the session"),
  CUT_WORD("Cut the word before the caret"),
  CUT_NEXT_WORD("Cut the word after the caret"),
  CUT_TO_START("Cut to the start of the line"),
  CUT_TO_END("Cut to the end of the line"),
  PUT_BACK("Put back what was last cut"),
  HISTORY("Search what you have sent before"),
  COMPLETE("List the commands or files that fit; with none, go to the panes"),
  EDITOR("Edit the draft in $VISUAL or $EDITOR"),
  SCROLL_UP("Scroll the actions or a list up a page"),
  SCROLL_DOWN("Scroll the actions or a list down a page"),
  PANES("Go to the panes, or to the question that waits"),
  DISMISS("Close the list, decline the question, or cancel the task");

  private final String help;

  EditAction(String help) {
    this.help = help;
  }

  @Override
  public String help() {
    return help;
  }
}
