package dev.assay.model;

import dev.assay.config.Folders;
import dev.assay.config.UsageException;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Narration;
import dev.assay.ui.keys.Key;
import dev.assay.verify.Sha256;
import dev.assay.verify.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;

/**
 * A vendor's keys, taken in turn. One that is refused or limited rests, for every process that
 * shares the state folder.
 */
public final class KeyPool implements Credentials {
  /** The state of a key that is not resting. */
  public static final String READY = "ready";

  private static final Duration AFTER_A_RATE_LIMIT = Duration.ofSeconds(60);
  private static final Duration AFTER_A_REFUSAL = Duration.ofHours(1);
  private static final int FORMAT = 1;

  /** Why a key rests, and until when, in milliseconds of the epoch. */
  public record Rest(int v, long until, String why) {}

  private final List<Key> keys;
  private final Folders folders;
  private final InstantSource clock;
  private int next;

  KeyPool(Vendor vendor, Map<String, String> environment, Folders folders, InstantSource clock) {
    Set<String> distinct = new HashSet<>();
    this.keys =
        vendor.variablesSet(environment).stream()
            .map(name -> new Key(name, environment.getOrDefault(name, "").strip(), Map.of()))
            .filter(key -> distinct.add(key.secret()))
            .toList();
    this.folders = folders;
    this.clock = clock;
    for (Key key : keys) {
      requireWellFormed(key.name(), key.secret());
    }
  }

  /** A key goes into a header. */
  public static void requireWellFormed(String name, String secret) {
    if (!secret.matches("[!-~]+")) {
      throw new UsageException(name + " holds a space or a character that no key has");
    }
  }

  /**
   * With all of them resting, the one that wakes first is tried: its trouble may have been put
   * right.
   */
  @Override
  public synchronized Key take() {
    List<Key> inTurn =
        IntStream.range(0, keys.size())
            .mapToObj(at -> keys.get((next + at) % keys.size()))
            .toList();
    Key key = inTurn.stream().min(Comparator.comparing(this::left)).orElse(Key.NONE);
    next = keys.indexOf(key) + 1;
    return key;
  }

  @Override
  public ModelException failed(Key key, ModelException failure) {
    ModelException.Kind kind = failure.kind();
    boolean isLimit = kind == ModelException.Kind.RATE_LIMITED;
    if (!isLimit
        && kind != ModelException.Kind.KEY_REFUSED
        && kind != ModelException.Kind.OUT_OF_CREDIT) {
      return failure;
    } else if (keys.isEmpty()) {
      return isLimit
          ? failure
          : failure.as(
              kind,
              "It wants a key; name the variable that holds one with --api-key-env",
              Optional.empty());
    }
    Duration rest = isLimit ? failure.retryAfter().orElse(AFTER_A_RATE_LIMIT) : AFTER_A_REFUSAL;
    putToRest(key, new Rest(FORMAT, clock.millis() + rest.toMillis(), Words.spoken(kind)));
    Key soonest = Collections.min(keys, Comparator.comparing(this::left));
    if (left(soonest).isZero() && !soonest.equals(key)) {
      return failure.as(
          ModelException.Kind.OTHER_KEY,
          key.name() + " rests for " + Narration.time(rest.toMillis()),
          Optional.empty());
    } else if (keys.size() > 1 && left(soonest).compareTo(AFTER_A_REFUSAL.dividedBy(2)) < 0) {
      return failure.as(
          ModelException.Kind.RATE_LIMITED, "Every key is resting", Optional.of(left(soonest)));
    }
    return isLimit ? failure : failure.as(kind, "Check the key in " + key.name(), Optional.empty());
  }

  @Override
  public void worked(Key key) {
    var _ = !keys.isEmpty() && file(key).toFile().delete();
  }

  private Duration left(Key key) {
    return Duration.ofMillis(rest(key).map(rest -> rest.until() - clock.millis()).orElse(0L));
  }

  private Optional<Rest> rest(Key key) {
    try {
      return Files.exists(file(key))
          ? Optional.of(Jsons.MAPPER.readValue(file(key).toFile(), Rest.class))
              .filter(rest -> rest.v() == FORMAT && rest.until() > clock.millis())
          : Optional.empty();
    } catch (JacksonException _) {
      // Another process is writing it. At worst the key is tried once too often.
      return Optional.empty();
    }
  }

  private void putToRest(Key key, Rest rest) {
    try {
      folders.ensure("keys");
      Files.write(file(key), Jsons.bytes(rest));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write in " + folders.state(), e);
    }
  }

  private Path file(Key key) {
    return folders.state().resolve("keys/resting-" + Sha256.of(key.secret()).substring(0, 16));
  }

  /** Each key's state by the name of its variable. No part of a key is in it. */
  public SequencedMap<String, String> status() {
    SequencedMap<String, String> states = new LinkedHashMap<>();
    keys.forEach(key ->
        states.put(
            key.name(),
            rest(key)
                .map(
                    rest -> "rests for " + Narration.time(left(key).toMillis()) + ": " + rest.why())
                .orElse(READY)));
    return states;
  }
}
