package dev.assay.tool.research;

import dev.assay.config.Settings;
import dev.assay.exec.Cancellation;
import dev.assay.tool.Effect;
import dev.assay.tool.Tool;
import dev.assay.workspace.PathPolicy;
import java.util.List;
import java.util.Map;

/** The research tools. */
public final class Research {
  private Research() {}

  /** With {@code isOnline} off, only those that need no network. */
  public static List<Tool> tools(
      Settings settings,
      Map<String, String> environment,
      PathPolicy policy,
      boolean isOnline,
      Cancellation cancellation) {
    return lookups(settings, environment, policy, cancellation).stream()
        .filter(tool -> isOnline || tool.effect() != Effect.FETCH)
        .map(Tool.class::cast)
        .toList();
  }

  public static List<Lookup> lookups(
      Settings settings,
      Map<String, String> environment,
      PathPolicy policy,
      Cancellation cancellation) {
    Services services = new Services(settings, environment, cancellation);
    return List.of(
        new Sources(services),
        new RepoDigest(services),
        new Catalog(),
        new HarnessMap(settings, environment, policy, cancellation));
  }
}
