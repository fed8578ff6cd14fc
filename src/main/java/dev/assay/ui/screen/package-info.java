/** The full screen. This is the only package that knows Lanterna. */
@NullMarked
package dev.assay.ui.screen;

import org.jspecify.annotations.NullMarked;
