/** Runs processes away from the terminal, within limits of time and output, and ends them whole. */
@NullMarked
package dev.assay.exec;

import org.jspecify.annotations.NullMarked;
