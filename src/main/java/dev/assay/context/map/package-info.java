/**
 * The map of a repository: an outline of each source file, kept between runs, and their ranking.
 */
@NullMarked
package dev.assay.context.map;

import org.jspecify.annotations.NullMarked;
