/** Reads a change for signs of a shortcut, without running anything. A flag is a reason to look. */
@NullMarked
package dev.assay.gate.audit;

import org.jspecify.annotations.NullMarked;
