/** The loop: ask the model, run its calls, put its change to the gates, and send failures back. */
@NullMarked
package dev.assay.agent;

import org.jspecify.annotations.NullMarked;
