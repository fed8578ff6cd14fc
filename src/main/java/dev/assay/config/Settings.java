package dev.assay.config;

import static java.util.Objects.requireNonNull;

import dev.assay.verify.Words;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The settings in force: flags, then variables, then the project's file, then the user's. */
public final class Settings {
  public static final String FILE = "assay.toml";

  private static final List<String> RULES = List.of("allow", "deny", "readable", "writable");

  /** Where a value can come from, weakest first. */
  public enum Layer {
    USER,
    PROJECT,
    VARIABLES,
    FLAGS,
    SESSION
  }

  private final Map<Setting, NavigableMap<Layer, String>> values = new EnumMap<>(Setting.class);
  private final Table user;
  private final Table project;

  private final Trust trust;
  private boolean endpointIsGiven;

  private Settings(Table user, Table project, Trust trust) {
    this.user = user;
    this.project = project;
    this.trust = trust;
  }

  /** Reads and checks every layer, so that a mistake shows even where a flag would hide it. */
  public static Settings load(
      Map<Setting, String> flags,
      Map<String, String> environment,
      Path workspace,
      Folders folders) {
    Table user = Table.read(folders.config().resolve(FILE));
    Table written =
        workspace.equals(folders.config())
            ? Table.parse("", FILE)
            : Table.read(workspace.resolve(FILE));
    refusePersonOnly(written, user);
    Trust trust = new Trust(written, workspace, folders);
    Settings settings = new Settings(user, trust.admitted(), trust);
    settings.take(
        Layer.USER,
        settings.user,
        "providers",
        "models",
        "permissions",
        "keys",
        "theme",
        "mcp",
        "hooks");
    settings.take(
        Layer.PROJECT,
        settings.project,
        "gates",
        "providers",
        "permissions",
        "keys",
        "theme",
        "mcp",
        "hooks");
    for (Table rules : List.of(user.table("permissions"), written.table("permissions"))) {
      for (String list : rules.only(RULES).keys()) {
        if (rules.texts(list).stream().anyMatch(String::isBlank)) {
          throw new UsageException(rules.where(list) + " has an empty entry");
        }
      }
    }
    settings.endpointIsGiven =
        Stream.of(Setting.LOCAL_ENDPOINT, Setting.BASE_URL)
            .anyMatch(url ->
                flags.containsKey(url) || !environment.getOrDefault(url.variable(), "").isEmpty());
    if (!environment.getOrDefault("NO_COLOR", "").isEmpty()) {
      settings.set(Layer.VARIABLES, Setting.COLOR, "false", "NO_COLOR");
    }
    for (Setting setting : Setting.values()) {
      String value = environment.getOrDefault(setting.variable(), "");
      if (!value.isEmpty()) {
        settings.set(Layer.VARIABLES, setting, value, setting.variable());
      }
    }
    flags.forEach(
        (setting, value) -> settings.set(Layer.FLAGS, setting, value, "--" + setting.flag()));
    return settings;
  }

  private static void refusePersonOnly(Table project, Table user) {
    Stream.concat(
            Arrays.stream(Setting.values())
                .filter(Setting::personOnly)
                .map(setting ->
                    Map.entry(
                        setting.key(),
                        setting.table().isEmpty() ? project : project.table(setting.table()))),
            // Nor may it move approval onto a key that the person presses for something else.
            Stream.of(
                Map.entry("allow", project.table("permissions")),
                Map.entry("readable", project.table("permissions")),
                Map.entry("writable", project.table("permissions")),
                Map.entry("allow", project.table("keys")),
                Map.entry("always", project.table("keys"))))
        .filter(key -> key.getValue().has(key.getKey()))
        .findFirst()
        .ifPresent(key -> {
          throw new UsageException(
              key.getValue().where(key.getKey())
                  + " is not for a project to set; move it to "
                  + user.file());
        });
  }

  private void take(Layer layer, Table file, String... ownTables) {
    Map<String, Set<String>> accepted = new LinkedHashMap<>();
    for (Setting setting : Setting.values()) {
      accepted.computeIfAbsent(setting.table(), _ -> new LinkedHashSet<>()).add(setting.key());
    }
    Set<String> top = requireNonNull(accepted.remove(""));
    top.addAll(accepted.keySet());
    top.addAll(List.of(ownTables));
    file.only(top);
    accepted.forEach((table, keys) -> file.table(table).only(keys));
    for (Setting setting : Setting.values()) {
      Table table = setting.table().isEmpty() ? file : file.table(setting.table());
      table
          .scalar(setting.key())
          .ifPresent(value -> set(layer, setting, value, table.where(setting.key())));
    }
  }

  private void set(Layer layer, Setting setting, String value, String source) {
    if (!setting.accepts().test().test(value)) {
      throw new UsageException(
          source + " is \"" + value + "\"; accepted: " + setting.accepts().description());
    }
    values.computeIfAbsent(setting, _ -> new TreeMap<>()).put(layer, value);
  }

  /** What one layer says, whether or not it is in force. */
  public Optional<String> find(Setting setting, Layer layer) {
    return Optional.ofNullable(values.get(setting)).map(layers -> layers.get(layer));
  }

  public Optional<String> find(Setting setting) {
    return Optional.of(
            values.containsKey(setting)
                ? values.get(setting).lastEntry().getValue()
                : setting.fallback())
        .filter(value -> !value.isEmpty());
  }

  /** The value of a setting that has a default. */
  public String text(Setting setting) {
    return find(setting).orElseThrow();
  }

  /** A count. One that is unset sets no limit. */
  public int count(Setting setting) {
    return find(setting).map(Integer::parseInt).orElse(Integer.MAX_VALUE);
  }

  public boolean isOn(Setting setting) {
    return List.of("true", "1").contains(text(setting));
  }

  public Permission permission() {
    return Permission.valueOf(text(Setting.PERM).toUpperCase(Locale.ROOT));
  }

  public Table gates() {
    return project.table("gates");
  }

  /** The {@code [providers]} tables, weakest first. */
  public List<Table> providers() {
    return List.of(user.table("providers"), project.table("providers"));
  }

  /** The {@code [mcp]} tables, weakest first. A project's counts only once it is trusted. */
  public List<Table> servers() {
    return trust.stillHolds()
        ? List.of(user.table("mcp"), project.table("mcp"))
        : List.of(user.table("mcp"));
  }

  /** One layer's {@code [hooks]}. A project's count only once it is trusted. */
  public Table hooks(Layer layer) {
    return (layer == Layer.USER ? user : project).table("hooks");
  }

  /** What the person says of models, by their whole names. */
  public Table models() {
    return user.table("models");
  }

  /**
   * Adds what a session has changed, and takes back all that any layer said of the {@code unset}.
   */
  Settings changed(Map<Setting, String> changes, Set<Setting> unset) {
    values.keySet().removeAll(unset);
    changes.forEach((setting, value) -> set(Layer.SESSION, setting, value, setting.key()));
    return this;
  }

  /** A copy with some changes. No file is read again. */
  Settings with(Map<Setting, String> changes) {
    Settings copy = new Settings(user, project, trust);
    values.forEach((setting, layers) -> copy.values.put(setting, new TreeMap<>(layers)));
    copy.endpointIsGiven = endpointIsGiven;
    return copy.changed(changes, Set.of());
  }

  public Containment containment() {
    return Words.find(Containment.class, text(Setting.SANDBOX)).orElseThrow();
  }

  /** One of the lists under {@code [permissions]}. A project can only add to {@code deny}. */
  public List<String> rules(String list) {
    return Stream.of(user, project)
        .flatMap(file -> file.table("permissions").texts(list).stream())
        .toList();
  }

  public Trust trust() {
    return trust;
  }

  /**
   * Refuses to go on to a model while the project names another way to it than the one that would
   * be taken.
   */
  public void requireTrust() {
    if (!endpointIsGiven && !trust.isGiven() && trust.concernsTheModel()) {
      throw new UsageException(trust.request() + "\nNothing was sent. To agree, run: assay trust");
    }
  }

  /** The {@code [theme]} tables, weakest first. */
  public List<Table> theme() {
    return List.of(user.table("theme"), project.table("theme"));
  }

  /** The {@code [keys]} tables, weakest first. */
  public List<Table> keys() {
    return List.of(user.table("keys"), project.table("keys"));
  }
}
