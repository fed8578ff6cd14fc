package dev.assay.model;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the model that the settings name, or else one that is at hand. */
public final class Models {
  private static final Duration LOCAL_WAIT = Duration.ofSeconds(2);
  private static final Duration REMOTE_WAIT = Duration.ofSeconds(20);

  private record Named(Vendor vendor, String id) {}

  private final Settings settings;
  private final Map<String, String> environment;
  private final Folders folders;
  private final Catalogue catalogue;
  private final List<Vendor> vendors;
  private final Knowledge knowledge;
  private final Addressing addressing;

  public Models(
      Settings settings, Map<String, String> environment, Folders folders, Catalogue catalogue) {
    this.settings = settings;
    this.environment = environment;
    this.folders = folders;
    this.catalogue = catalogue;
    this.vendors = Vendor.all(settings.providers());
    this.addressing = new Addressing(settings, names());
    this.knowledge = new Knowledge(settings.models(), catalogue, this::listing);
  }

  /** The same, under settings and keys that are only being tried. */
  public Models with(Settings other, Map<String, String> variables) {
    return new Models(other, variables, folders, catalogue);
  }

  /** Every variable that may hold a provider's key. Commands never see them. */
  public Set<String> keyVariables() {
    return Stream.of(
            vendors.stream()
                .flatMap(vendor ->
                    Stream.concat(Stream.of(vendor.keyVariable()), vendor.keyVariables().stream())),
            Stream.of("ELEVENLABS_API_KEY", "STITCH_API_KEY", "BRAVE_API_KEY"),
            Stream.of(Setting.API_KEY_ENV, Setting.DICTATION_KEY_ENV)
                .flatMap(setting ->
                    Arrays.stream(Settings.Layer.values())
                        .flatMap(layer -> settings.find(setting, layer).stream())))
        .flatMap(names -> names)
        .flatMap(name -> Stream.concat(Stream.of(name), Vendor.numbered(name, environment)))
        .collect(toSet());
  }

  public List<Vendor> vendors() {
    return vendors;
  }

  /**
   * A vendor by name. The settings' address and key apply only if it is the one that they are
   * about.
   */
  public Vendor vendor(String name) {
    Vendor vendor =
        vendors.stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(() -> UsageException.unknown("There is no provider " + name, names()));
    return vendor.with(
        addressing
            .of(name, Setting.BASE_URL)
            .or(() -> settings.find(Setting.LOCAL_ENDPOINT).filter(_ -> name.equals("local"))),
        addressing.of(name, Setting.API_KEY_ENV),
        addressing.of(name, Setting.PROTOCOL));
  }

  public Addressing addressing() {
    return addressing;
  }

  /** The provider that the settings name or imply. */
  public Optional<String> provider() {
    return addressing.provider();
  }

  /** The provider that a model's name starts with. */
  public Optional<String> prefix(String model) {
    return addressing.prefix(model);
  }

  public KeyPool keys(Vendor vendor) {
    return new KeyPool(vendor, environment, folders, InstantSource.system());
  }

  /** A provider's models as the picker shows them. */
  public List<Offer> offers(String provider) throws ModelException {
    Vendor vendor = vendor(provider);
    return knowledge.ranked(vendor, catalogue.list(listing(vendor))).stream()
        .sorted(
            Comparator.comparing(offer ->
                !vendor.traits().flag("free_first", false)
                    || !offer.facts().costsNothing()
                    || offer.facts().doesHang()))
        .toList();
  }

  /** Asks the provider now, whatever is kept. */
  public List<Offer> liveOffers(String provider) throws ModelException {
    return catalogue.fetch(listing(vendor(provider)));
  }

  /** Makes a request only if no model is named, to read a catalogue. */
  public Model open() throws ModelException {
    Optional<String> model = settings.find(Setting.MODEL);
    Optional<String> provider = provider();
    if (model.isPresent()) {
      String name = provider.orElseThrow(() -> unknown(model.get()));
      return open(
          new Named(
              vendor(name),
              model.get().replaceFirst("^" + Pattern.quote(name + ":") + "(?=.)", "")));
    }
    return provider.isPresent() ? best(provider.get()) : discover();
  }

  /**
   * The model that the settings name, if its key is set, it is not known to hang, and a server of
   * the person's own answers.
   */
  public Optional<Model> openIfAtHand() {
    try {
      Model model = open();
      Vendor vendor = vendor(prefix(model.name()).orElseThrow());
      boolean answers =
          !vendor.keyVariables().isEmpty() || vendor.usesCodexLogin() || probe(vendor).isPresent();
      return Optional.of(model).filter(_ -> answers && !model.facts().doesHang());
    } catch (ModelException | UsageException _) {
      return Optional.empty();
    }
  }

  /** A model by its name. A bare id is of the provider that the settings name. */
  public Model named(String model) {
    return named(model, provider());
  }

  private Model named(String model, Optional<String> otherwise) {
    Optional<String> prefix = prefix(model);
    return open(
        new Named(
            vendor(prefix.or(() -> otherwise).orElseThrow(() -> unknown(model))),
            model.substring(prefix.map(name -> name.length() + 1).orElse(0))));
  }

  /**
   * The model that a setting such as the fallback names. A bare id is of the same provider as
   * {@code main}.
   */
  Optional<Model> beside(Model main, Setting setting) {
    try {
      return settings.find(setting).map(model -> named(model, prefix(main.name())));
    } catch (UsageException e) {
      throw new UsageException("For " + setting.key() + ": " + e.getMessage(), e);
    }
  }

  /** The first of a provider's catalogue. */
  public Model best(String provider) throws ModelException {
    return open(best(vendor(provider)));
  }

  private UsageException unknown(String model) {
    return UsageException.unknown(
        "The model " + model + " names no known provider; write PROVIDER:ID", names());
  }

  private Model discover() throws ModelException {
    for (Vendor vendor : vendors) {
      if (!vendor.keyVariables().isEmpty() && !vendor.variablesSet(environment).isEmpty()) {
        return open(best(vendor));
      }
    }
    for (Vendor vendor : vendors) {
      Optional<Offer> found =
          vendor.keyVariables().isEmpty() && !vendor.url().isEmpty() && !vendor.usesCodexLogin()
              ? probe(vendor)
              : Optional.empty();
      if (found.isPresent()) {
        return open(new Named(vendor, found.get().id()));
      }
    }
    throw new UsageException(
        """
        No model was named, and none was found. Do one of these:
          set a key: %s
          start Ollama, LM Studio, llama.cpp's server or rapid-mlx with a model loaded; assay select suggests one
          name a server: --model local:ID --local-endpoint URL
        To see a whole run with no model at all: assay demo\
        """
            .formatted(
                vendors.stream()
                    .flatMap(vendor -> vendor.keyVariables().stream().limit(1))
                    .collect(joining(", "))));
  }

  private Optional<Offer> probe(Vendor vendor) {
    try {
      return knowledge.ranked(vendor, catalogue.fetch(endpoint(vendor, LOCAL_WAIT))).stream()
          .findFirst();
    } catch (ModelException _) {
      return Optional.empty();
    }
  }

  private Named best(Vendor vendor) throws ModelException {
    Endpoint endpoint = listing(vendor);
    return new Named(
        vendor,
        knowledge.ranked(vendor, catalogue.list(endpoint)).stream()
            .findFirst()
            .orElseThrow(() ->
                new UsageException(endpoint.address() + " lists no model; name one with --model"))
            .id());
  }

  private Endpoint listing(Vendor vendor) {
    return endpoint(vendor, vendor.isLocal() ? LOCAL_WAIT : REMOTE_WAIT);
  }

  private Endpoint endpoint(Vendor vendor, Duration patience) {
    settings.requireTrust();
    // A server that stands in for a vendor's may well need no key.
    boolean standsIn =
        addressing.of(vendor.name(), Setting.BASE_URL).isPresent()
            && addressing.of(vendor.name(), Setting.API_KEY_ENV).isEmpty();
    if (!vendor.keyVariables().isEmpty()
        && !standsIn
        && vendor.variablesSet(environment).isEmpty()) {
      throw new UsageException(
          vendor.name()
              + " needs a key; set "
              + vendor.keyVariable()
              + ", or use /keys add "
              + vendor.name());
    }
    return new Endpoint(
        vendor,
        vendor.usesCodexLogin() ? new CodexLogin(environment, folders) : keys(vendor),
        patience);
  }

  private Model open(Named named) {
    Duration firstToken = Duration.ofSeconds(settings.count(Setting.FIRST_TOKEN_TIMEOUT_SEC));
    return new RemoteModel(
        endpoint(named.vendor(), firstToken),
        named.id(),
        Sampling.from(settings),
        new EventStream(firstToken, Duration.ofSeconds(settings.count(Setting.STALL_TIMEOUT_SEC))),
        knowledge,
        new UsageLog(folders));
  }

  private List<String> names() {
    return vendors.stream().map(Vendor::name).toList();
  }
}
