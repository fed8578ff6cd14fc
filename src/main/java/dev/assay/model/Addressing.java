package dev.assay.model;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which provider the settings speak of. An address or a key's name belongs to the provider that was
 * named with it, so naming another later never sends that one's key there.
 */
public final class Addressing {
  private static final List<Setting> OF_A_PROVIDER =
      List.of(Setting.PROVIDER, Setting.BASE_URL, Setting.PROTOCOL, Setting.API_KEY_ENV);
  private static final String ANY_SERVER = "local";

  private final Settings settings;
  private final List<String> names;

  Addressing(Settings settings, List<String> names) {
    this.settings = settings;
    this.names = names;
  }

  /** Ids have colons of their own, as in qwen3:8b, so only a known prefix is a provider. */
  Optional<String> prefix(String model) {
    return names.stream()
        .filter(name -> model.startsWith(name + ":") && model.length() > name.length() + 1)
        .findFirst();
  }

  private Optional<String> namedIn(Settings.Layer layer) {
    return settings
        .find(Setting.PROVIDER, layer)
        .or(() -> settings.find(Setting.MODEL, layer).flatMap(this::prefix));
  }

  /** The provider in force, counting no layer stronger than {@code top}. */
  private Optional<String> namedUpTo(Settings.Layer top) {
    return EnumSet.range(Settings.Layer.USER, top).stream()
        .flatMap(layer -> namedIn(layer).stream())
        .reduce((_, stronger) -> stronger);
  }

  Optional<String> provider() {
    return namedUpTo(Settings.Layer.SESSION)
        .or(() ->
            settings
                .find(Setting.LOCAL_ENDPOINT)
                .or(() -> settings.find(Setting.BASE_URL))
                .map(_ -> ANY_SERVER));
  }

  /** The strongest value of the setting that is meant for the provider. */
  Optional<String> of(String provider, Setting setting) {
    return Arrays.stream(Settings.Layer.values())
        .filter(layer -> ownerOf(layer).equals(provider))
        .flatMap(layer -> settings.find(setting, layer).stream())
        .reduce((_, stronger) -> stronger);
  }

  /** A layer that names none speaks of the provider that the run was started with. */
  private String ownerOf(Settings.Layer layer) {
    return namedUpTo(layer).or(() -> namedUpTo(Settings.Layer.FLAGS)).orElse(ANY_SERVER);
  }

  /**
   * The settings in the person's file that a model of {@code provider}, saved beside them, would
   * wrongly take for its own.
   */
  public List<Setting> strandedBy(String provider) {
    return namedIn(Settings.Layer.USER).orElse(ANY_SERVER).equals(provider)
        ? List.of()
        : OF_A_PROVIDER.stream()
            .filter(setting -> settings.find(setting, Settings.Layer.USER).isPresent())
            .toList();
  }

  /**
   * The settings less those that are another provider's, so that they can be kept as one layer with
   * {@code model}.
   */
  public Map<Setting, String> within(Map<Setting, String> given, String model) {
    Map<Setting, String> kept = new HashMap<>(given);
    String provider = prefix(model).orElse("");
    kept.entrySet()
        .removeIf(each ->
            OF_A_PROVIDER.contains(each.getKey())
                && !of(provider, each.getKey()).equals(Optional.of(each.getValue())));
    return kept;
  }
}
