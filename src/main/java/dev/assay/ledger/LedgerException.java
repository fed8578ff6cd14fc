package dev.assay.ledger;

import java.io.IOException;
import java.nio.file.Path;

/** The ledger could not be written. Nothing may happen unrecorded, so this ends the run. */
public final class LedgerException extends RuntimeException {
  LedgerException(Path folder, IOException cause) {
    super("Cannot write the ledger in " + folder + ": " + cause.getMessage(), cause);
  }
}
