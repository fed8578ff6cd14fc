/**
 * The person's files: which of them count, which are out of bounds, and snapshots and diffs of them
 * in a private git store. Only {@code Drafts} and {@code Reversal} write to the workspace, and only
 * {@code Branch} to its repository.
 */
@NullMarked
package dev.assay.workspace;

import org.jspecify.annotations.NullMarked;
