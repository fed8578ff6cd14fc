/** Runs one gate on one tree, and reads what its runner reports. */
@NullMarked
package dev.assay.gate.run;

import org.jspecify.annotations.NullMarked;
