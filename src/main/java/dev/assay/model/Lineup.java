package dev.assay.model;

import dev.assay.config.Setting;
import java.util.Map;
import java.util.Optional;

/**
 * The models of one run.
 *
 * @param light writes summaries and checks goals, if another than the main one does
 * @param route the settings that lead to the main one, beyond the person's own
 * @param why how the main one came to be chosen, if the person did not name it
 */
public record Lineup(
    Model main,
    Optional<Model> light,
    Optional<Model> fallback,
    String why,
    Map<Setting, String> route) {
  public Lineup(Model only) {
    this(only, Optional.empty(), Optional.empty(), "", Map.of());
  }

  public static Lineup around(Model main, Models models, String why, Map<Setting, String> route) {
    return new Lineup(
        main,
        models.beside(main, Setting.LIGHT_MODEL),
        models.beside(main, Setting.FALLBACK_MODEL),
        why,
        route);
  }
}
