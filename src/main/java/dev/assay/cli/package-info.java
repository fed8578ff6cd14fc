/** The command line, and the one place where objects are wired together. */
@NullMarked
package dev.assay.cli;

import org.jspecify.annotations.NullMarked;
