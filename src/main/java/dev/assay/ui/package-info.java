/**
 * The front ends, and the screen's state, keys and layout as pure functions. They read projections
 * and send requests; none can write to the ledger.
 */
@NullMarked
package dev.assay.ui;

import org.jspecify.annotations.NullMarked;
