package dev.assay.config;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings of one session, which the person can change as it goes. Safe for any thread. */
public final class Preferences {
  private static final String KEYS = "providers.toml";

  private final Map<Setting, String> flags = new EnumMap<>(Setting.class);
  private final Map<String, String> variables;
  private final Path workspace;
  private final Folders folders;
  private Settings settings;

  public Preferences(Map<Setting, String> flags, Map<String, String> environment, Path workspace) {
    this.flags.putAll(flags);
    this.workspace = workspace;
    this.folders = Folders.from(environment);
    this.variables = new HashMap<>(environment);
    Table keys = Table.read(folders.state().resolve("keys").resolve(KEYS)).table("keys");
    keys.keys()
        .forEach(
            name ->
                variables.merge(name, keys.text(name), (own, kept) -> own.isBlank() ? kept : own));
    this.settings = Settings.load(flags, variables, workspace, folders);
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
    return Map.copyOf(flags);
  }

  /** Reads the files again. */
  public synchronized Settings reload() {
    settings = with(Map.of());
    return settings;
  }

  /** The settings as they would be with some changes, which are checked and not made. */
  public synchronized Settings with(Map<Setting, String> changes) {
    Map<Setting, String> all = new HashMap<>(flags);
    all.putAll(changes);
    return Settings.load(all, variables, workspace, folders);
  }

  /** Changes a setting for this session. */
  public synchronized void set(Setting setting, String value) {
    settings = with(Map.of(setting, value));
    flags.put(setting, value);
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
                : TextNode.valueOf(value).toString());
    String table = setting.table();
    Matcher written =
        Pattern.compile(
                "(?m)^[ \\t]*((?:"
                    + table
                    + "\\.)?)"
                    + setting.key()
                    + "[ \\t]*=[ \\t]*(\"[^\"]*\"|'[^']*'|\\w+)")
            .matcher(old);
    Matcher header = Pattern.compile("(?m)^[ \\t]*\\[" + table + "].*").matcher(old);
    String edited =
        written.find()
            ? written.replaceFirst("$1" + Matcher.quoteReplacement(line))
            : header.find()
                ? header.replaceFirst("$0" + ending + Matcher.quoteReplacement(line))
                : (table.isEmpty() ? "" : table + ".") + line + ending + old;
    // What would not parse is not written.
    Table.parse(edited, file.toString());
    replace(Files.exists(file) ? file.toRealPath() : file, edited);
  }

  /** Keeps a provider's key in a file that only the person can read. */
  public synchronized void saveKey(String variable, String key) throws IOException {
    Path file = folders.ensure("keys").resolve(KEYS);
    Table kept = Table.read(file).table("keys");
    Map<String, String> keys =
        kept.keys().stream()
            .collect(toMap(name -> name, kept::text, (first, _) -> first, TreeMap::new));
    keys.put(variable, key);
    replace(
        file,
        keys.entrySet().stream()
            .map(
                each ->
                    TextNode.valueOf(each.getKey())
                        + " = "
                        + TextNode.valueOf(each.getValue())
                        + "\n")
            .collect(joining("", "v = 1\n\n[keys]\n", "")));
    variables.put(variable, key);
  }

  /** A temporary file is its owner's alone. */
  private static void replace(Path file, String text) throws IOException {
    Files.move(
        Files.writeString(
            Files.createTempFile(requireNonNull(file.getParent()), "draft", ""), text),
        file,
        StandardCopyOption.ATOMIC_MOVE);
  }
}
