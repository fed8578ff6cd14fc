package dev.assay.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.assay.config.AtomicFile;
import dev.assay.config.Folders;
import dev.assay.config.SizeLimit;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Codec;
import dev.assay.ledger.Jsons;
import dev.assay.verify.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What endpoints say that they have, kept in memory and on disk. Safe for any thread. */
public final class Catalogue {
  private static final int FORMAT = 1;
  private static final SizeLimit LIMIT = new SizeLimit(16);
  private static final Duration FRESH = Duration.ofHours(6);
  private static final Duration FRESH_ON_THIS_MACHINE = Duration.ofSeconds(10);
  private static final Pattern CANNOT_CHAT =
      Pattern.compile("(?i)embed|rerank|whisper|tts|dall-e|moderation|transcribe|realtime");

  private record Listing(int v, long fetched, List<Offer> offers) {}

  private final Folders folders;
  private @Nullable Cache<Path, Optional<Listing>> recent;

  public Catalogue(Folders folders) {
    this.folders = folders;
  }

  /** Made on first use, since most runs name their model and would only pay for loading it. */
  private synchronized Cache<Path, Optional<Listing>> recent() {
    if (recent == null) {
      recent =
          Caffeine.newBuilder()
              .maximumSize(32)
              .expireAfterWrite(FRESH)
              .executor(Runnable::run)
              .build();
    }
    return recent;
  }

  private Path file(Vendor vendor) {
    return folders
        .state()
        .resolve("catalogues")
        .resolve(Sha256.of(vendor.protocolName() + vendor.url()).substring(0, 16));
  }

  private Optional<Listing> stored(Vendor vendor) {
    Path file = file(vendor);
    return file.toFile().exists() ? recent().get(file, Catalogue::read) : Optional.empty();
  }

  private static Optional<Listing> read(Path file) {
    try {
      return Optional.of(Codec.convert(Jsons.MAPPER.readTree(file.toFile()), Listing.class))
          .filter(listing -> listing.v() == FORMAT);
    } catch (JacksonException | IllegalArgumentException _) {
      // It is only a copy.
      return Optional.empty();
    }
  }

  /**
   * What was last seen, with no request. A server here is started with one window today and another
   * tomorrow.
   */
  List<Offer> known(Vendor vendor) {
    return stored(vendor)
        .filter(listing -> !isHere(vendor) || isFresh(listing, vendor))
        .map(Listing::offers)
        .orElse(List.of());
  }

  private static boolean isHere(Vendor vendor) {
    return vendor.keyVariables().isEmpty() && !vendor.usesCodexLogin();
  }

  private static boolean isFresh(Listing listing, Vendor vendor) {
    return Instant.ofEpochMilli(listing.fetched())
        .plus(isHere(vendor) ? FRESH_ON_THIS_MACHINE : FRESH)
        .isAfter(Instant.now());
  }

  /**
   * The kept list while that is fresh, and else the live one. An old one serves if the provider
   * cannot be reached.
   */
  List<Offer> list(Endpoint endpoint) throws ModelException {
    Vendor vendor = endpoint.vendor();
    Optional<Listing> stored = stored(vendor);
    try {
      return stored.isPresent() && isFresh(stored.get(), vendor)
          ? stored.get().offers()
          : fetch(endpoint);
    } catch (ModelException e) {
      if (stored.isEmpty()
          || isHere(vendor)
          || (e.kind() != ModelException.Kind.UNREACHABLE
              && e.kind() != ModelException.Kind.PASSING)) {
        throw e;
      }
      return stored.get().offers();
    }
  }

  List<Offer> fetch(Endpoint endpoint) throws ModelException {
    Vendor vendor = endpoint.vendor();
    JsonNode listed =
        endpoint.exchange(
            vendor.traits().optionalText("catalogue").orElse(vendor.protocol().cataloguePath()),
            null,
            new Cancellation(),
            () ->
                new ModelException(
                    ModelException.Kind.UNREACHABLE,
                    endpoint.address() + " did not list its models in time"),
            (body, _) -> {
              byte[] list =
                  LIMIT
                      .read(body.byteStream())
                      .orElseThrow(() ->
                          new ModelException(
                              ModelException.Kind.FINAL,
                              LIMIT.refusal("The list of models at " + endpoint.address())));
              return Jsons.parse(new String(list, UTF_8))
                  .orElseThrow(() ->
                      new ModelException(
                          ModelException.Kind.FINAL,
                          endpoint.address() + " gave no list of models"));
            });
    Listing listing =
        new Listing(
            FORMAT,
            Instant.now().toEpochMilli(),
            vendor
                .protocol()
                .offers(listed)
                .filter(offer -> !offer.id().isEmpty() && !CANNOT_CHAT.matcher(offer.id()).find())
                .toList());
    try {
      folders.ensure("catalogues");
      AtomicFile.write(file(vendor), Jsons.bytes(listing));
      recent().put(file(vendor), Optional.of(listing));
    } catch (IOException e) {
      LoggerFactory.getLogger(Catalogue.class).warn("The catalogue could not be kept", e);
    }
    return listing.offers();
  }
}
