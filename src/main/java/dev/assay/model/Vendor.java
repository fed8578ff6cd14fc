package dev.assay.model;

import dev.assay.config.Accepts;
import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * A provider of models, from {@code vendors.toml}, which explains the fields, or the person's
 * {@code [providers]}.
 *
 * @param url empty where the person has to give one
 * @param keyVariables where its key is looked for; none for a server that needs no key
 */
public record Vendor(
    String name, String url, List<String> keyVariables, String protocolName, Table traits) {
  private static final Table BUILT_IN = Resources.toml(Vendor.class, "vendors.toml");

  /** The built-in vendors in the order they are tried, then the person's own. */
  public static List<Vendor> all(List<Table> layers) {
    Map<String, Vendor> vendors = new LinkedHashMap<>();
    for (String name : BUILT_IN.keys()) {
      Table vendor = BUILT_IN.table(name);
      vendors.put(
          name,
          new Vendor(
              name,
              vendor.text("url"),
              vendor.texts("key_variables"),
              vendor.optionalText("protocol").orElse("chat"),
              vendor));
    }
    for (Table providers : layers) {
      for (String name : providers.keys()) {
        Table own = providers.table(name).only(List.of("base_url", "api_key_env", "protocol"));
        Vendor known =
            vendors.containsKey(name)
                ? vendors.get(name)
                : new Vendor(name, own.text("base_url"), List.of(), "chat", BUILT_IN.table(name));
        Optional<String> protocol = own.optionalText("protocol");
        if (protocol.filter(given -> !Accepts.PROTOCOLS.contains(given)).isPresent()) {
          throw UsageException.unknown(
              own.where("protocol") + " is \"" + protocol.get() + "\"", Accepts.PROTOCOLS);
        }
        vendors.put(
            name,
            known.with(own.optionalText("base_url"), own.optionalText("api_key_env"), protocol));
      }
    }
    return List.copyOf(vendors.values());
  }

  Vendor with(Optional<String> otherUrl, Optional<String> keyVariable, Optional<String> protocol) {
    return new Vendor(
        name,
        otherUrl.orElse(url),
        keyVariable.map(List::of).orElse(keyVariables),
        protocol.orElse(protocolName),
        traits);
  }

  Protocol protocol() {
    return Protocol.named(protocolName).orElseThrow();
  }

  /** The variable for its first key. One that needs no key may be given one all the same. */
  public String keyVariable() {
    return keyVariables.isEmpty()
        ? "ASSAY_" + name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_") + "_KEY"
        : keyVariables.getFirst();
  }

  /**
   * The variables that hold its keys: the first of its names that is set, and that name with _2, _3
   * and so on.
   */
  public List<String> variablesSet(Map<String, String> environment) {
    return (keyVariables.isEmpty() ? Stream.of(keyVariable()) : keyVariables.stream())
        .map(variable -> numbered(variable, environment).toList())
        .filter(set -> !set.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  static Stream<String> numbered(String variable, Map<String, String> environment) {
    return environment.entrySet().stream()
        .filter(each ->
            each.getKey().startsWith(variable)
                && each.getKey().substring(variable.length()).matches("(_\\d+)?")
                && !each.getValue().isBlank())
        .map(Map.Entry::getKey)
        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
  }

  /** Whether it is a server that runs models on this machine. */
  public boolean isLocal() {
    return traits.flag("local", false)
        && keyVariables.isEmpty()
        && url.matches("https?://(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?(/.*)?");
  }

  public boolean usesCodexLogin() {
    return traits.flag("codex_login", false);
  }

  /** Fields of its own that go in each request, or in a question on the side. */
  ObjectNode additions(boolean isAside) {
    return (ObjectNode) traits.table(isAside ? "aside" : "request").node();
  }
}
