/**
 * Choosing a model: what fits this machine, how models do on a golden set, and what that teaches.
 */
@NullMarked
package dev.assay.routing;

import org.jspecify.annotations.NullMarked;
