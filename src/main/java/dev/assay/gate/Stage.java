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
import org.jspecify.annotations.Nullable;

/**
 * Where the change under judgement lies, and where its final gates run. Owned by the gate thread.
 */
sealed interface Stage {
  Place place() throws IOException;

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

  /** A tree that is not the workspace's, in a checkout that is made when a gate first needs it. */
  final class Apart implements Stage {
    private final Snapshots snapshots;
    private final String tree;
    private @Nullable Place place;

    Apart(Snapshots snapshots, String tree) {
      this.snapshots = snapshots;
      this.tree = tree;
    }

    static Apart patched(Snapshots snapshots, String base, PatchFile patch) {
      try {
        return new Apart(snapshots, patch.applyTo(snapshots.store(), base, false));
      } catch (IOException e) {
        throw new UsageException(
            patch.name() + " does not apply to the base: " + e.getMessage(), e);
      }
    }

    @Override
    public synchronized Place place() throws IOException {
      if (place == null) {
        Checkout checkout = snapshots.checkout();
        checkout.become(tree);
        place = Place.of(checkout);
      }
      return place;
    }

    @Override
    public String capture() {
      return tree;
    }

    @Override
    public IgnoredEdits ignoredEdits(Instant until) {
      return new IgnoredEdits(List.of(), List.of(), snapshots.inventory().atBase().ignored());
    }
  }
}
