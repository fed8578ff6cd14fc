package dev.assay.cli;

import dev.assay.agent.Purse;
import dev.assay.config.Settings;
import dev.assay.ledger.Records;
import dev.assay.model.Lineup;
import dev.assay.session.StoredRun;
import java.util.List;
import java.util.Optional;

/**
 * All that is settled about a run before its work begins.
 *
 * @param given the command line, with the flags of a run that is resumed
 * @param earlier the session's runs before this one
 * @param post nothing unless it is a worker
 */
record Commission(
    Host host,
    Args given,
    Project project,
    Settings settings,
    Extras extras,
    StoredRun run,
    List<Records> earlier,
    Optional<Lineup> lineup,
    Household household,
    Purse purse,
    Optional<Post> post) {}
