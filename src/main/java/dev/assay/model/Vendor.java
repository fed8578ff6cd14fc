package dev.assay.model;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A provider of models, from {@code vendors.toml} or the person's {@code [providers]}.
 *
 * @param url empty where the person has to give one
 * @param keyVariables where its key is looked for; none for a server that needs no key
 * @param preferred patterns that choose from its catalogue when no model is named, best first
 */
public record Vendor(String name, String url, List<String> keyVariables, List<String> preferred) {
  /** The built-in vendors in the order they are tried, then the person's own. */
  public static List<Vendor> all(List<Table> layers) {
    Map<String, Vendor> vendors = new LinkedHashMap<>();
    Table builtIn = Resources.toml(Vendor.class, "vendors.toml");
    for (String name : builtIn.keys()) {
      Table vendor = builtIn.table(name);
      vendors.put(
          name,
          new Vendor(
              name, vendor.text("url"), vendor.texts("key_variables"), vendor.texts("preferred")));
    }
    for (Table providers : layers) {
      for (String name : providers.keys()) {
        Table own = providers.table(name).only(List.of("base_url", "api_key_env"));
        Vendor known = vendors.get(name);
        Vendor vendor =
            known == null ? new Vendor(name, own.text("base_url"), List.of(), List.of()) : known;
        vendors.put(
            name, vendor.with(own.optionalText("base_url"), own.optionalText("api_key_env")));
      }
    }
    return List.copyOf(vendors.values());
  }

  Vendor with(Optional<String> otherUrl, Optional<String> keyVariable) {
    return new Vendor(
        name, otherUrl.orElse(url), keyVariable.map(List::of).orElse(keyVariables), preferred);
  }
}
