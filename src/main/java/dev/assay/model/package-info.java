/** Talks to language models: one adapter for each wire protocol, and vendors as data. */
@NullMarked
package dev.assay.model;

import org.jspecify.annotations.NullMarked;
