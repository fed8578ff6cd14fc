package dev.assay.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The settings of one session, which the person can change as it goes. Safe for any thread. */
public final class Preferences {
  private static final String KEYS = "providers.toml";

  private final Map<Setting, String> flags = new EnumMap<>(Setting.class);
  private final Map<String, String> variables;
  private final Path workspace;
  private final Folders folders;
  private final Map<Setting, String> changed = new EnumMap<>(Setting.class);
  private final Set<Setting> unset = EnumSet.noneOf(Setting.class);
  private final Map<String, String> given;
  private Settings settings;

  public Preferences(Map<Setting, String> flags, Map<String, String> environment, Path workspace) {
    this.flags.putAll(flags);
    this.workspace = workspace;
    this.folders = Folders.from(environment);
    this.given = Map.copyOf(environment);
    this.variables = new HashMap<>();
    takeKeys();
    this.settings = Settings.load(flags, variables, workspace, folders);
  }

  /**
   * For a worker. It has the settings that its parent began with, whatever the parent has done to
   * their files since.
   */
  public Preferences(Preferences parent, Settings inForce, Map<Setting, String> changes) {
    this.flags.putAll(parent.flags());
    this.flags.putAll(changes);
    this.workspace = parent.workspace;
    this.folders = parent.folders;
    this.given = parent.given;
    this.variables = new HashMap<>(parent.environment());
    this.settings = inForce.with(changes);
  }

  public Path workspace() {
    return workspace;
  }

  public Folders folders() {
    return folders;
  }

  public synchronized Settings settings() {
    return settings;
  }

  /** The environment, with the keys that the person has stored. */
  public synchronized Map<String, String> environment() {
    return Map.copyOf(variables);
  }

  /** What was set by flags, and since. */
  public synchronized Map<Setting, String> flags() {
    Map<Setting, String> all = new HashMap<>(flags);
    all.keySet().removeAll(unset);
    all.putAll(changed);
    return all;
  }

  /** Reads the files again. */
  public synchronized Settings reload() {
    settings = with(Map.of());
    return settings;
  }

  /** The settings as they would be with some changes, which are checked and not made. */
  public synchronized Settings with(Map<Setting, String> changes) {
    Map<Setting, String> all = new HashMap<>(changed);
    all.putAll(changes);
    return Settings.load(flags, variables, workspace, folders).changed(all, unset);
  }

  /** Changes a setting for this session. */
  public synchronized void set(Setting setting, String value) {
    settings = with(Map.of(setting, value));
    changed.put(setting, value);
  }

  /** Has a setting go back to its default, for this session and in the person's own file. */
  public synchronized void forget(Setting setting) throws IOException {
    changed.remove(setting);
    unset.add(setting);
    reload();
    Path file = folders.config().resolve(Settings.FILE);
    if (Files.exists(file)) {
      rewrite(
          file,
          Pattern.compile(lineOf(setting) + ".*\\R?")
              .matcher(Files.readString(file).replaceFirst("^\uFEFF", ""))
              .replaceFirst(""),
          setting);
    }
  }

  private static String lineOf(Setting setting) {
    return "(?m)^[ \\t]*((?:"
        + setting.table()
        + "\\.)?)"
        + setting.key()
        + "[ \\t]*=[ \\t]*(\"[^\"]*\"|'[^']*'|[\\w.]+)";
  }

  /** Nothing is written that would not parse, or that changes more than the one setting. */
  private static void rewrite(Path file, String edited, Setting setting) throws IOException {
    List<JsonNode> rest =
        Stream.of(Table.read(file), Table.parse(edited, file.toString()))
            .map(table -> {
              ObjectNode top = table.node().asObject().deepCopy();
              (setting.table().isEmpty() ? top : top.withObjectProperty(setting.table()))
                  .remove(setting.key());
              return (JsonNode) top;
            })
            .toList();
    if (rest.getFirst().equals(rest.getLast())) {
      replace(Files.exists(file) ? file.toRealPath() : file, edited);
    } else if (Table.read(file).has(setting.key()) || !setting.table().isEmpty()) {
      throw new UsageException(
          "Change "
              + setting.key()
              + " in "
              + file
              + " by hand; it is written in a way that Assay does not edit");
    }
  }

  /** Changes it in the person's own file too, and leaves every other line of that as it is. */
  public synchronized void save(Setting setting, String value) throws IOException {
    set(setting, value);
    Path file = Files.createDirectories(folders.config()).resolve(Settings.FILE);
    String old = Files.exists(file) ? Files.readString(file).replaceFirst("^\uFEFF", "") : "";
    String ending = old.contains("\r\n") ? "\r\n" : "\n";
    String line =
        setting.key()
            + " = "
            + (setting.accepts().isSwitch()
                ? String.valueOf(settings.isOn(setting))
                : StringNode.valueOf(value).toString());
    String table = setting.table();
    Matcher written = Pattern.compile(lineOf(setting)).matcher(old);
    Matcher header = Pattern.compile("(?m)^[ \\t]*\\[" + table + "].*").matcher(old);
    String edited =
        written.find()
            ? written.replaceFirst("$1" + Matcher.quoteReplacement(line))
            : header.find()
                ? header.replaceFirst("$0" + ending + Matcher.quoteReplacement(line))
                : (table.isEmpty() ? "" : table + ".") + line + ending + old;
    rewrite(file, edited, setting);
  }

  private Map<String, String> storedKeys() {
    Table kept = Table.read(folders.state().resolve("keys").resolve(KEYS)).table("keys");
    return kept.keys().stream()
        .collect(toMap(name -> name, kept::text, (first, _) -> first, TreeMap::new));
  }

  /** A variable that is set wins over a stored key of its name. */
  private void takeKeys() {
    variables.clear();
    variables.putAll(given);
    storedKeys()
        .forEach(
            (name, key) -> variables.merge(name, key, (own, kept) -> own.isBlank() ? kept : own));
  }

  /**
   * Whether the key under that name comes from the environment, and so is not Assay's to remove.
   */
  public boolean isFromEnvironment(String variable) {
    return !given.getOrDefault(variable, "").isBlank();
  }

  /**
   * Keeps a provider's key in a file that only the person can read, or with nothing, removes it.
   */
  public synchronized void saveKey(String variable, Optional<String> key) throws IOException {
    Map<String, String> keys = storedKeys();
    key.ifPresentOrElse(secret -> keys.put(variable, secret), () -> keys.remove(variable));
    replace(
        folders.ensure("keys").resolve(KEYS),
        keys.entrySet().stream()
            .map(each ->
                StringNode.valueOf(each.getKey())
                    + " = "
                    + StringNode.valueOf(each.getValue())
                    + "\n")
            .collect(joining("", "v = 1\n\n[keys]\n", "")));
    takeKeys();
  }

  private static void replace(Path file, String text) throws IOException {
    AtomicFile.keep(file, text.getBytes(UTF_8));
  }
}
