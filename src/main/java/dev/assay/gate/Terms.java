package dev.assay.gate;

import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Gate;
import dev.assay.workspace.PatchFile;
import java.util.List;
import java.util.Optional;

/**
 * What the person laid down before the run about how it is judged.
 *
 * @param gates those in the workspace's settings; with none they are to be found
 * @param base the tree to judge against, in place of the workspace as it is
 * @param sealed the base and gates of an earlier run, which hold for this one too
 * @param respec globs of the tests and configuration that may change
 * @param flagged globs of the source whose flags are accepted
 * @param allowedFiles globs of all that may change; none sets no limit
 * @param acceptKnownFailures whether what fails on the base is accepted, now and in later runs
 * @param submission a patch to judge, in place of the workspace
 */
public record Terms(
    String task,
    List<Gate> gates,
    Optional<String> base,
    Optional<BaseSealed> sealed,
    List<String> respec,
    List<String> flagged,
    List<String> allowedFiles,
    boolean acceptKnownFailures,
    Optional<Submission> submission) {
  /** Someone's patch, and a command that says whether it does its task. */
  public record Submission(PatchFile patch, Optional<String> oracle) {}
}
