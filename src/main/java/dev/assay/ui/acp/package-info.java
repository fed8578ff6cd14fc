/** The front end for editors: version 1 of the Agent Client Protocol. */
@NullMarked
package dev.assay.ui.acp;

import org.jspecify.annotations.NullMarked;
