package dev.assay.ledger;

/**
 * A check that the project defines.
 *
 * @param command runs from the top of the workspace
 * @param report how its results are read: a report's name, and after a colon where its files are
 * @param coverage the same for coverage; empty for whatever its report brings along
 * @param folder what the paths in its reports start from; empty for the top
 * @param tests whether it runs tests, as against a linter, type checker or formatter
 * @param lane gates in one lane run one after the other, and lanes run side by side
 * @param alone whether nothing may run beside it
 */
public record Gate(
    String name,
    String command,
    String report,
    String coverage,
    String folder,
    boolean blocking,
    boolean tests,
    String lane,
    boolean alone,
    int timeoutSec) {
  /** A path from the top of the workspace, for one that starts at the gate's folder. */
  public String pathOf(String relative) {
    return folder.isEmpty() ? relative : folder + "/" + relative;
  }
}
