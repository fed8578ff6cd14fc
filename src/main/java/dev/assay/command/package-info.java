/**
 * Slash commands, and the first run's set-up. One registry feeds the selector, help and the docs.
 */
@NullMarked
package dev.assay.command;

import org.jspecify.annotations.NullMarked;
