/** Settings from flags, variables and files; the folders Assay keeps; its built-in data files. */
@NullMarked
package dev.assay.config;

import org.jspecify.annotations.NullMarked;
