package dev.assay.config;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The settings in force: flags, then variables, then the project's file, then the user's. */
public final class Settings {
  public static final String FILE = "assay.toml";

  private final Map<Setting, String> values = new EnumMap<>(Setting.class);
  private final Table user;
  private final Table project;

  private Settings(Table user, Table project) {
    this.user = user;
    this.project = project;
  }

  /** Reads and checks every layer, so that a mistake shows even where a flag would hide it. */
  public static Settings load(
      Map<Setting, String> flags,
      Map<String, String> environment,
      Path workspace,
      Folders folders) {
    Settings settings =
        new Settings(
            Table.read(folders.config().resolve(FILE)), Table.read(workspace.resolve(FILE)));
    if (!workspace.equals(folders.config())) {
      refusePersonOnly(settings.project, settings.user);
    }
    settings.take(settings.user, "providers", "keys", "theme");
    settings.take(settings.project, "gates", "keys", "theme");
    if (!environment.getOrDefault("NO_COLOR", "").isEmpty()) {
      settings.values.put(Setting.COLOR, "false");
    }
    for (Setting setting : Setting.values()) {
      String value = environment.getOrDefault(setting.variable(), "");
      if (!value.isEmpty()) {
        settings.set(setting, value, setting.variable());
      }
    }
    flags.forEach((setting, value) -> settings.set(setting, value, "--" + setting.flag()));
    return settings;
  }

  private static void refusePersonOnly(Table project, Table user) {
    Stream.concat(
            Arrays.stream(Setting.values())
                .filter(Setting::personOnly)
                .map(
                    setting ->
                        Map.entry(
                            setting.key(),
                            setting.table().isEmpty() ? project : project.table(setting.table()))),
            // Nor may it move approval onto a key that the person presses for something else.
            Stream.of(
                Map.entry("providers", project),
                Map.entry("allow", project.table("keys")),
                Map.entry("always", project.table("keys"))))
        .filter(key -> key.getValue().has(key.getKey()))
        .findFirst()
        .ifPresent(
            key -> {
              throw new UsageException(
                  key.getValue().where(key.getKey())
                      + " is not for a project to set; move it to "
                      + user.file());
            });
  }

  private void take(Table file, String... ownTables) {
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
          .ifPresent(value -> set(setting, value, table.where(setting.key())));
    }
  }

  private void set(Setting setting, String value, String source) {
    if (!setting.accepts().test().test(value)) {
      throw new UsageException(
          source + " is \"" + value + "\"; accepted: " + setting.accepts().description());
    }
    values.put(setting, value);
  }

  public Optional<String> find(Setting setting) {
    return Optional.of(values.getOrDefault(setting, setting.fallback()))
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

  public Table providers() {
    return user.table("providers");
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
