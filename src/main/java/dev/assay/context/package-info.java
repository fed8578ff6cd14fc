/**
 * What the model can be told beyond its task: modes, rules, skills, a map of the repository and
 * memory. Nothing here is read until it is wanted, and none of it has a say in a verdict.
 */
@NullMarked
package dev.assay.context;

import org.jspecify.annotations.NullMarked;
