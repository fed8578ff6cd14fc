/**
 * Pure folds of the ledger. None reads a clock or a file, so each gives the same answer live and
 * replayed. An instance belongs to the one thread that feeds it.
 */
@NullMarked
package dev.assay.projection;

import org.jspecify.annotations.NullMarked;
