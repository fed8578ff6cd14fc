package dev.assay.cli;

import dev.assay.ledger.Codec;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Scrubber;
import dev.assay.model.UsageLog;
import java.math.BigDecimal;
import java.security.Security;
import java.util.Map;
import java.util.Set;

/**
 * Sets up, on the other core, the libraries that a run will need in a moment. Each is slow to
 * initialise, and none reads a file of the person's or depends on a setting.
 */
final class Preloading {
  private Preloading() {}

  static void start() {
    Thread.ofPlatform().name("preload").daemon().start(Preloading::load);
  }

  private static void load() {
    var _ = BigDecimal.ONE.signum();
    // OkHttp asks for every security provider, even where it will speak no TLS.
    var _ = Security.getProviders();
    var _ = Codec.encode(new PromptSet(""));
    var _ = new Scrubber(Map.of(), Set.of());
    var _ = UsageLog.now();
  }
}
