/**
 * Runs the project's gates and the ratchet's checks, on a thread of their own, and records what
 * they find. It gathers evidence only: the verdict is {@code verify}'s to reach.
 */
@NullMarked
package dev.assay.gate;

import org.jspecify.annotations.NullMarked;
