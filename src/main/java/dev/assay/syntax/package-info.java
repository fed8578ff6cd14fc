/** Reads source files into trees with tree-sitter, and makes faulty copies of them. */
@NullMarked
package dev.assay.syntax;

import org.jspecify.annotations.NullMarked;
