package dev.assay.signal;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One question about a run's process. */
public final class Signal {
  /** The kinds of defect. */
  public enum Category {
    REQUIREMENTS,
    VALIDITY,
    LOCALISATION,
    DIAGNOSIS,
    VALIDATION,
    EXECUTION
  }

  private final String name;
  private final int weight;
  private final String meaning;
  private final String remedy;
  private final Function<Trail, Indication> reading;

  /** {@code remedy} is empty where it is too late for one by the time that the model would stop. */
  Signal(
      String name, int weight, String meaning, String remedy, Function<Trail, Indication> reading) {
    this.name = name;
    this.weight = weight;
    this.meaning = meaning;
    this.remedy = remedy;
    this.reading = reading;
  }

  /** The registry. */
  public static List<Signal> of(Category category) {
    return switch (category) {
      case REQUIREMENTS -> Requirements.ALL;
      case VALIDITY -> Validity.ALL;
      case LOCALISATION -> Localisation.ALL;
      case DIAGNOSIS -> Diagnosis.ALL;
      case VALIDATION -> Validation.ALL;
      case EXECUTION -> Execution.ALL;
    };
  }

  public static Signal named(String name) {
    return Stream.of(Category.values())
        .flatMap(category -> of(category).stream())
        .filter(signal -> signal.name.equals(name))
        .findFirst()
        .orElseThrow();
  }

  public String name() {
    return name;
  }

  /** What it takes off the score when raised. */
  public int weight() {
    return weight;
  }

  /** When it is raised. */
  public String meaning() {
    return meaning;
  }

  String remedy() {
    return remedy;
  }

  Indication read(Trail trail) {
    return reading.apply(trail);
  }
}
