package dev.assay.model;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** How the model picks its words. What is unset is left to the provider. */
public record Sampling(
    Optional<Double> temperature, Optional<Double> topP, Optional<Integer> seed) {
  static final Sampling NONE = new Sampling(Optional.empty(), Optional.empty(), Optional.empty());

  static Sampling from(Settings settings) {
    return new Sampling(
        settings.find(Setting.TEMPERATURE).map(Double::valueOf),
        settings.find(Setting.TOP_P).map(Double::valueOf),
        settings.find(Setting.SEED).map(Integer::valueOf));
  }

  Sampling withoutSeed() {
    return new Sampling(temperature, topP, Optional.empty());
  }

  void putIn(ObjectNode request, String topPField) {
    temperature.ifPresent(value -> request.put("temperature", value));
    topP.ifPresent(value -> request.put(topPField, value));
    seed.ifPresent(value -> request.put("seed", value));
  }

  /** Empty if nothing is set. */
  String describe() {
    return Stream.of(
            temperature.map(value -> "temperature " + value),
            topP.map(value -> "top-p " + value),
            seed.map(value -> "seed " + value))
        .flatMap(Optional::stream)
        .collect(joining(", "));
  }
}
