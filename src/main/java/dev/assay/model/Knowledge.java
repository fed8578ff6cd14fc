package dev.assay.model;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import java.lang.module.ModuleDescriptor;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The facts of models: the person's {@code [models]} first, then the provider's catalogue, then
 * {@code models.toml}.
 */
final class Knowledge {
  private static final Pattern VERSION = Pattern.compile("\\d{1,3}(?:[.-]\\d{1,3}(?!\\d))*");

  /** Loaded when a vendor that it has is first used. */
  private static final class BuiltIn {
    static final Table MODELS = Resources.toml(Knowledge.class, "models.toml");
  }

  private final Table own;
  private final Catalogue catalogue;
  private final Function<Vendor, Endpoint> endpoints;

  Knowledge(Table own, Catalogue catalogue, Function<Vendor, Endpoint> endpoints) {
    this.own = own;
    this.catalogue = catalogue;
    this.endpoints = endpoints;
    own.keys().forEach(name -> Facts.from(own.table(name)));
  }

  /** Makes no request. */
  Facts of(Vendor vendor, String id) {
    return complete(vendor, find(catalogue.known(vendor), id));
  }

  /** Asks the provider if need be. What it does not answer stays unknown. */
  Facts lookUp(Vendor vendor, String id) {
    try {
      return complete(vendor, find(catalogue.list(endpoints.apply(vendor)), id));
    } catch (ModelException _) {
      return of(vendor, id);
    }
  }

  private static Offer find(List<Offer> offers, String id) {
    return offers.stream()
        .filter(offer -> offer.id().equals(id))
        .findFirst()
        .orElse(new Offer(id, Facts.NONE));
  }

  private Facts complete(Vendor vendor, Offer offer) {
    String id = offer.id();
    // Ollama passes these on to its paid service.
    boolean isFree = vendor.isLocal() && !id.endsWith("cloud");
    Facts builtIn =
        vendor.keyVariables().isEmpty()
            ? Facts.NONE
            : Facts.from(
                BuiltIn.MODELS
                    .table(vendor.name())
                    .table(id.replaceFirst("-20\\d\\d-?\\d\\d-?\\d\\d$", "")));
    return Facts.from(own.table(vendor.name() + ":" + id))
        .over(offer.facts())
        .over(builtIn)
        .over(
            new Facts(
                null,
                null,
                isFree ? Price.FREE : null,
                vendor.traits().optionalText("reasoning").map(id::matches).orElse(null),
                null));
  }

  /**
   * The offers with all that is known of them: the vendor's preferred ones first, and those that
   * hang last.
   */
  List<Offer> ranked(Vendor vendor, List<Offer> offers) {
    return Stream.concat(
            vendor.traits().texts("preferred").stream()
                .flatMap(pattern ->
                    offers.stream()
                        .filter(offer -> offer.id().matches(pattern))
                        .sorted(Comparator.comparing(Knowledge::version).reversed())),
            offers.stream())
        .distinct()
        .map(offer -> new Offer(offer.id(), complete(vendor, offer)))
        .sorted(Comparator.comparing(offer -> offer.facts().doesHang()))
        .toList();
  }

  private static ModuleDescriptor.Version version(Offer offer) {
    Matcher number = VERSION.matcher(offer.id());
    return ModuleDescriptor.Version.parse(number.find() ? number.group().replace('-', '.') : "0");
  }
}
