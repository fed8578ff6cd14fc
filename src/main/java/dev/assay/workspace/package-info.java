/**
 * The person's files: which of them count, which are out of bounds, and snapshots and diffs of them
 * in a private git store. Nothing here writes to the workspace or to its repository.
 */
@NullMarked
package dev.assay.workspace;

import org.jspecify.annotations.NullMarked;
