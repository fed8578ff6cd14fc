/** A change as the checks and detectors see it: its files, parsed, each with its role. */
@NullMarked
package dev.assay.gate.change;

import org.jspecify.annotations.NullMarked;
