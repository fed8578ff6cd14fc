/**
 * Signals about how a model worked, as against what it achieved. Each is a pure fold of a ledger,
 * and no verdict reads any of them.
 */
@NullMarked
package dev.assay.signal;

import org.jspecify.annotations.NullMarked;
