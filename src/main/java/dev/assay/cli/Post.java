package dev.assay.cli;

import dev.assay.agent.Purse;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.session.StoredRun;
import dev.assay.team.Assignment;
import java.util.List;

/**
 * What makes a session a worker of another run.
 *
 * @param parent the digest of the parent's record that starts it
 * @param seal the base and gates that it is judged by
 * @param offered gains the names of its tools
 */
record Post(
    Assignment assignment,
    StoredRun run,
    String parent,
    BaseSealed seal,
    Purse purse,
    List<String> offered) {}
