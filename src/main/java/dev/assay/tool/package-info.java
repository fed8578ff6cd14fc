/** What the model can do, and the one chokepoint through which every call passes. */
@NullMarked
package dev.assay.tool;

import org.jspecify.annotations.NullMarked;
