/** The ratchet and the built-in gates: what is asked of a change beyond that its gates pass. */
@NullMarked
package dev.assay.gate.check;

import org.jspecify.annotations.NullMarked;
