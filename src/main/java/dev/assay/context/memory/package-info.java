/** What is remembered between runs, in SQLite: one store for each project, and one for them all. */
@NullMarked
package dev.assay.context.memory;

import org.jspecify.annotations.NullMarked;
