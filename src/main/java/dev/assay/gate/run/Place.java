package dev.assay.gate.run;

import dev.assay.workspace.Checkout;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a gate runs.
 *
 * @param cache what builds in a scratch checkout may keep; nothing in the workspace
 */
public record Place(Path root, Optional<Path> cache) {
  public static Place of(Checkout checkout) {
    return new Place(checkout.root(), Optional.of(checkout.cache()));
  }
}
