package dev.assay.ui.keys;

/** What a key does wherever the focus is. */
public enum GlobalAction implements Action {
  CANCEL("Cancel the task, which still gets its bundle; else clear the draft; else, twice, leave"),
  SUSPEND("Suspend, and go back to the shell"),
  SAY_ACTIVITY("Say what is happening"),
  SAY_PLACE("Say where you are"),
  SAY_REPLY("Say the last reply"),
  SAY_SUMMARY("Say how the last reply starts, and how long it is"),
  TALK("Start or end dictation"),
  PAUSE_SPEECH("Pause speech, or go on"),
  REPLAY_SPEECH("Speak the last thing again"),
  SKIP_SPEECH("Skip what is being spoken"),
  SLOWER("Speak more slowly"),
  FASTER("Speak faster"),
  SAY_DRAFT("Say the draft"),
  SAY_TURN("Say the previous turn"),
  SAY_QUEUE("Say what is queued"),
  SAY_KEY_HEALTH("Say whether the provider is answering"),
  SAY_TOOL("Say the last tool call"),
  TOGGLE_READER("Turn screen-reader mode on or off"),
  CANCEL_TURN("Cancel the task"),
  SILENCE("Silence speech for 5 seconds"),
  LIST_F_KEYS("List the keys that work anywhere");

  private final String help;

  GlobalAction(String help) {
    this.help = help;
  }

  @Override
  public String help() {
    return help;
  }
}
