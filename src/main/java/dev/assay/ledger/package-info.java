/**
 * The run's only state: sealed events, and the one writer that scrubs, chains and stores them.
 * Everything that a person or the model sees is a fold of what is written here.
 */
@NullMarked
package dev.assay.ledger;

import org.jspecify.annotations.NullMarked;
