package dev.assay.model;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the model that the settings name, or else one that is at hand. */
public final class Models {
  private static final Duration LOCAL_WAIT = Duration.ofSeconds(2);
  private static final Duration REMOTE_WAIT = Duration.ofSeconds(20);

  private final Settings settings;
  private final Map<String, String> environment;
  private final List<Vendor> vendors;

  public Models(Settings settings, Map<String, String> environment) {
    this.settings = settings;
    this.environment = environment;
    this.vendors = Vendor.all(settings.providers());
  }

  /** Every variable that may hold a provider's key. Commands never see them. */
  public Set<String> keyVariables() {
    return Stream.concat(
            vendors.stream().flatMap(vendor -> vendor.keyVariables().stream()),
            Stream.concat(
                Stream.of("ELEVENLABS_API_KEY"),
                Stream.of(Setting.API_KEY_ENV, Setting.DICTATION_KEY_ENV)
                    .flatMap(setting -> settings.find(setting).stream())))
        .collect(toSet());
  }

  public List<Vendor> vendors() {
    return vendors;
  }

  /** Asks a provider for its models, best first. */
  public List<String> catalogue(String provider) throws ModelException {
    return Catalogue.list(endpoint(provider), REMOTE_WAIT);
  }

  /** Makes a request only if no model is named, to read a catalogue. */
  public Model open() throws ModelException {
    return open(settings.find(Setting.MODEL));
  }

  /** The model for summaries and checks, if another than the main one is named. */
  public Optional<Model> light() throws ModelException {
    Optional<String> name = settings.find(Setting.LIGHT_MODEL);
    return name.isPresent() ? Optional.of(open(name)) : Optional.empty();
  }

  private Model open(Optional<String> model) throws ModelException {
    settings.requireTrust();
    Optional<String> provider = settings.find(Setting.PROVIDER);
    String[] parts = model.orElse("").split(":", 2);
    // Ids have colons of their own, as in qwen3:8b, so only a known prefix is a provider.
    if (parts.length == 2
        && !parts[1].isEmpty()
        && provider.orElse(parts[0]).equals(parts[0])
        && find(parts[0]).isPresent()) {
      return chat(endpoint(parts[0]), parts[1]);
    }
    provider =
        provider.or(
            () ->
                settings
                    .find(Setting.LOCAL_ENDPOINT)
                    .or(() -> settings.find(Setting.BASE_URL))
                    .map(_ -> "local"));
    if (provider.isPresent()) {
      Endpoint endpoint = endpoint(provider.get());
      return chat(endpoint, model.isPresent() ? model.get() : choose(endpoint));
    } else if (model.isPresent()) {
      throw UsageException.unknown(
          "The model " + model.get() + " names no known provider; write PROVIDER:ID", names());
    }
    return discover();
  }

  private Model discover() throws ModelException {
    for (Vendor vendor : vendors) {
      if (Endpoint.keyVariableSet(vendor, environment).isPresent()) {
        Endpoint endpoint = new Endpoint(vendor, environment);
        return chat(endpoint, choose(endpoint));
      }
    }
    return vendors.stream()
        .filter(vendor -> vendor.keyVariables().isEmpty() && !vendor.url().isEmpty())
        .flatMap(vendor -> probe(vendor).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    """
                    No model was named, and none was found. Do one of these:
                      set a key: %s
                      start Ollama, LM Studio or llama.cpp's server with a model loaded
                      name a server: --model local:ID --local-endpoint URL
                    To see a whole run with no model at all: assay demo\
                    """
                        .formatted(
                            vendors.stream()
                                .flatMap(vendor -> vendor.keyVariables().stream().limit(1))
                                .collect(joining(", ")))));
  }

  private Optional<Model> probe(Vendor vendor) {
    Endpoint endpoint = new Endpoint(vendor, environment);
    try {
      return Catalogue.list(endpoint, LOCAL_WAIT).stream()
          .findFirst()
          .map(id -> chat(endpoint, id));
    } catch (ModelException _) {
      return Optional.empty();
    }
  }

  private static String choose(Endpoint endpoint) throws ModelException {
    return Catalogue.list(endpoint, REMOTE_WAIT).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(endpoint.address() + " lists no model; name one with --model"));
  }

  private Endpoint endpoint(String name) {
    Optional<String> url =
        settings
            .find(Setting.BASE_URL)
            .or(() -> settings.find(Setting.LOCAL_ENDPOINT).filter(_ -> name.equals("local")));
    Vendor vendor =
        find(name)
            .orElseThrow(() -> UsageException.unknown("There is no provider " + name, names()))
            .with(url, settings.find(Setting.API_KEY_ENV));
    // A server that stands in for a vendor's may well need no key.
    boolean needsKey =
        !vendor.keyVariables().isEmpty()
            && (url.isEmpty() || settings.find(Setting.API_KEY_ENV).isPresent());
    if (needsKey && Endpoint.keyVariableSet(vendor, environment).isEmpty()) {
      throw new UsageException(name + " needs a key; set " + vendor.keyVariables().getFirst());
    }
    return new Endpoint(vendor, environment);
  }

  private Model chat(Endpoint endpoint, String id) {
    return new ChatCompletions(
        endpoint,
        new ChatRequest(id, settings.find(Setting.TEMPERATURE).map(Double::valueOf)),
        Duration.ofSeconds(settings.count(Setting.FIRST_TOKEN_TIMEOUT_SEC)),
        Duration.ofSeconds(settings.count(Setting.STALL_TIMEOUT_SEC)));
  }

  private Optional<Vendor> find(String name) {
    return vendors.stream().filter(vendor -> vendor.name().equals(name)).findFirst();
  }

  private List<String> names() {
    return vendors.stream().map(Vendor::name).toList();
  }
}
