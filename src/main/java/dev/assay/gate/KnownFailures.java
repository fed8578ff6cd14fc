package dev.assay.gate;

import dev.assay.config.AtomicFile;
import dev.assay.ledger.Event.WaiverGranted;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.StoredJson;
import dev.assay.ledger.Waivable;
import dev.assay.verify.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The failures on the base that the person has accepted. They are kept for the project. */
final class KnownFailures {
  private static final Format FORMAT = new Format(1);

  private record Stored(int v, List<String> failures) {}

  private final Ledger ledger;
  private final Path file;
  private final Set<String> accepted = new TreeSet<>();

  /** Reads them, and puts them on record. */
  KnownFailures(Ledger ledger, Path folder) throws IOException {
    this.ledger = ledger;
    this.file = folder.resolve("known-failures.json");
    if (Files.exists(file)) {
      accepted.addAll(StoredJson.read(file, FORMAT, Stored.class).failures());
      record(accepted);
    }
  }

  void accept(Collection<String> failures) throws IOException {
    if (accepted.addAll(failures)) {
      record(failures);
      AtomicFile.keep(file, Jsons.bytes(new Stored(FORMAT.number(), List.copyOf(accepted))));
    }
  }

  private void record(Collection<String> failures) {
    ledger.append(
        Provenance.PERSON, new WaiverGranted(Waivable.KNOWN_FAILURES, List.copyOf(failures)));
  }
}
