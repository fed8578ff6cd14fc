package dev.assay.gate;

import dev.assay.config.UsageException;
import dev.assay.gate.run.Place;
import dev.assay.workspace.Checkout;
import dev.assay.workspace.IgnoredEdits;
import dev.assay.workspace.PatchFile;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Where the change under judgement lies, and where its final gates run. Owned by the gate thread.
 */
sealed interface Stage {
  Place place();

  /** The tree that it holds now. */
  String capture() throws IOException;

  IgnoredEdits ignoredEdits(Instant until) throws IOException;

  /** The person's own files. */
  record Workspace(Path root, Snapshots snapshots) implements Stage {
    @Override
    public Place place() {
      return new Place(root, Optional.empty());
    }

    @Override
    public String capture() throws IOException {
      return snapshots.capture();
    }

    @Override
    public IgnoredEdits ignoredEdits(Instant until) throws IOException {
      return snapshots.ignoredEdits(until);
    }
  }

  /** A fresh checkout of the base with a patch applied. */
  record Patched(Place place, String tree, List<String> borrowed) implements Stage {
    static Patched of(Snapshots snapshots, String base, PatchFile patch) throws IOException {
      String tree;
      try {
        tree = patch.applyTo(snapshots.store(), base, false);
      } catch (IOException e) {
        throw new UsageException(
            patch.name() + " does not apply to the base: " + e.getMessage(), e);
      }
      Checkout checkout = snapshots.checkout();
      checkout.become(tree);
      return new Patched(Place.of(checkout), tree, snapshots.inventory().atBase().ignored());
    }

    @Override
    public String capture() {
      return tree;
    }

    @Override
    public IgnoredEdits ignoredEdits(Instant until) {
      return new IgnoredEdits(List.of(), List.of(), borrowed);
    }
  }
}
