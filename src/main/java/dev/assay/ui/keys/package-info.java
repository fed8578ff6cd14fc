/** From the terminal's bytes to keys, and from keys to actions. */
@NullMarked
package dev.assay.ui.keys;

import org.jspecify.annotations.NullMarked;
