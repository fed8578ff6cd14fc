package dev.assay.ui.keys;

/** What a key does while the focus is in a pane. */
public enum PaneAction implements Action {
  DOWN("Move down a row, or scroll"),
  UP("Move up a row, or scroll"),
  PAGE_DOWN("Move down a page"),
  PAGE_UP("Move up a page"),
  TOP("Go to the first row"),
  BOTTOM("Go to the last row, and follow new ones"),
  NEXT_PANE("Go to the next pane"),
  PREVIOUS_PANE("Go to the previous pane"),
  EXPAND("Show a row's whole input, output and ledger record"),
  BACK("Close what is open, clear the filter, or go to the composer; with none of those, cancel"),
  FILTER("Show only the rows that hold some text; Enter searches their whole records"),
  JUMP("Go from a claim, a check or a reason to the record that it rests on"),
  EARLIER("Step back in time; in the diff, go to the previous file"),
  LATER("Step on in time; in the diff, go to the next file"),
  DIFF("Read the change file by file, with the lines that no test ran marked"),
  ATTEMPTS("Compare the attempts"),
  WORKER("Open the panes of the selected worker, or else of the next"),
  COPY("Copy the row as its original text"),
  FREEZE("Freeze the view or let it go on; the run does not wait"),
  EVIDENCE("Show or hide the evidence"),
  OPEN_PAGE("Open the review page, once the run has ended"),
  OPEN_FOLDER("Open the bundle's folder, once the run has ended"),
  ALLOW("Allow what awaits approval, once"),
  ALWAYS("Allow it, and all of its kind for this session"),
  DENY("Refuse what awaits approval"),
  GIVE_REASON("Refuse it, and type why"),
  SKIP("End the gate that is running; the change stays unproven"),
  KEYS("List the keys"),
  LEAVE("Go to the composer; with none, leave the view, and a run goes on as plain lines");

  private final String help;

  PaneAction(String help) {
    this.help = help;
  }

  @Override
  public String help() {
    return help;
  }
}
