package dev.assay.ui;

/** What a key can do. With a keymap this one table drives dispatch, the hint line and help. */
public enum Action {
  DOWN("down", "Move down a row, or scroll"),
  UP("up", "Move up a row, or scroll"),
  PAGE_DOWN("page down", "Move down a page"),
  PAGE_UP("page up", "Move up a page"),
  TOP("top", "Go to the first row"),
  BOTTOM("bottom", "Go to the last row, and follow new ones"),
  NEXT_PANE("pane", "Go to the next pane"),
  PREVIOUS_PANE("previous pane", "Go to the previous pane"),
  EXPAND("expand", "Show a row's whole input, output and ledger record"),
  BACK("back", "Close what is open, or clear the filter"),
  FILTER("filter", "Show only the rows that hold some text"),
  FREEZE("freeze", "Freeze the view or let it go on; the run does not wait"),
  EVIDENCE("evidence", "Show or hide the evidence"),
  OPEN_PAGE("open page", "Open the review page, once the run has ended"),
  OPEN_FOLDER("open folder", "Open the bundle's folder, once the run has ended"),
  ALLOW("allow", "Allow the call that awaits approval"),
  DENY("deny", "Refuse the call that awaits approval"),
  SKIP("skip check", "End the gate that is running; the change stays unproven"),
  HELP("keys", "List the keys"),
  LEAVE("leave", "Leave the view; a run goes on as plain lines"),
  CANCEL("cancel", "Cancel the run; it still gets its bundle");

  private final String hint;
  private final String help;

  Action(String hint, String help) {
    this.hint = hint;
    this.help = help;
  }

  public String hint() {
    return hint;
  }

  public String help() {
    return help;
  }
}
