/** Speech and dictation. Both are off by default, and only ever add to what is printed. */
@NullMarked
package dev.assay.ui.voice;

import org.jspecify.annotations.NullMarked;
