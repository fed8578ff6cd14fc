/** Turns a finished ledger into a signed bundle, and keeps the key that signs it. */
@NullMarked
package dev.assay.bundle;

import org.jspecify.annotations.NullMarked;
