package dev.assay.gate;

import dev.assay.ledger.Gate;
import java.util.List;
import java.util.Optional;

/**
 * What the person laid down before the run about how it is judged.
 *
 * @param gates none means that they are to be found
 * @param base the tree to judge against, in place of the workspace as it is
 * @param respec globs of the test files that may change
 */
public record Terms(List<Gate> gates, Optional<String> base, List<String> respec) {}
