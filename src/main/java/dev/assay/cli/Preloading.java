package dev.assay.cli;

import dev.assay.ledger.Codec;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Scrubber;
import dev.assay.model.UsageLog;
import dev.assay.projection.Row;
import dev.assay.ui.screen.FullScreen;
import java.math.BigDecimal;
import java.security.Security;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Sets up, on the other core, the libraries that a run will need in a moment. Each is slow to
 * initialise, and none reads a file of the person's or depends on a setting.
 */
final class Preloading {
  private Preloading() {}

  static void start(BooleanSupplier hasTerminal) {
    Thread.ofPlatform().name("preload").daemon().start(() -> load(hasTerminal));
  }

  private static void load(BooleanSupplier hasTerminal) {
    var _ = BigDecimal.ONE.signum();
    var _ = linkRecords(new Row("", ""));
    if (hasTerminal.getAsBoolean()) {
      var _ = FullScreen.isWide("─");
    }
    // OkHttp asks for every security provider, even where it will speak no TLS.
    var _ = Security.getProviders();
    var _ = Codec.encode(new PromptSet(""));
    var _ = new Scrubber(Map.of(), Set.of());
    var _ = UsageLog.now();
  }

  /** The first pattern switch and record comparison have the JVM generate what all others share. */
  private static boolean linkRecords(Object any) {
    return switch (any) {
      case Row row -> new HashSet<>(List.of(row)).contains(new Row("", ""));
      default -> false;
    };
  }
}
