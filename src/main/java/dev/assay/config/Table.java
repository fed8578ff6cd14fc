package dev.assay.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.verify.Format;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * A TOML table that knows where it came from, so that each complaint names the file and the key.
 */
public record Table(JsonNode node, String file, String prefix) {
  private static final Format FORMAT = new Format(1);
  private static final String FORMAT_KEY = "format";
  private static final SizeLimit LIMIT = new SizeLimit(1);
  private static final TomlMapper TOML = new TomlMapper();

  /** The file's top table, which is empty if there is no such file. */
  public static Table read(Path file) {
    try {
      if (!Files.exists(file)) {
        return new Table(JsonNodeFactory.instance.objectNode(), file.toString(), "");
      }
      return parse(
          UTF_8.newDecoder().decode(ByteBuffer.wrap(LIMIT.require(file))).toString(),
          file.toString());
    } catch (CharacterCodingException e) {
      throw new UsageException(file + " is not UTF-8, which TOML requires; save it as UTF-8", e);
    } catch (IOException e) {
      throw new UsageException("Cannot read " + file + ": " + e, e);
    }
  }

  public static Table parse(String text, String file) {
    try {
      ObjectNode top =
          (ObjectNode) TOML.readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
      Table table = new Table(top, file, "");
      // People write these files by hand, so one that names no format is in the first.
      FORMAT.require(table.count(FORMAT_KEY, 1), file, UsageException::new);
      top.remove(FORMAT_KEY);
      return table;
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      throw new UsageException(
          file
              + (at == null ? "" : ", line " + at.getLineNr())
              + ": not valid TOML: "
              + e.getOriginalMessage(),
          e);
    }
  }

  public List<String> keys() {
    return node.propertyStream().map(Map.Entry::getKey).toList();
  }

  public boolean has(String key) {
    return node.has(key);
  }

  /** Refuses any key but these. */
  public Table only(Collection<String> accepted) {
    for (String key : keys()) {
      if (!accepted.contains(key)) {
        throw UsageException.unknown(file + ": unknown key " + prefix + key, accepted);
      }
    }
    return this;
  }

  /** The table under {@code key}, which is empty if there is none. */
  public Table table(String key) {
    return new Table(
        value(key, JsonNode::isObject, "a table").orElseGet(JsonNodeFactory.instance::objectNode),
        file,
        prefix + key + ".");
  }

  public List<Table> tables(String key) {
    return items(key, JsonNode::isObject, "a list of tables")
        .map(item -> new Table(item, file, prefix + key + "."))
        .toList();
  }

  public String text(String key) {
    return optionalText(key).orElseThrow(() -> new UsageException(where(key) + " is missing"));
  }

  public Optional<String> optionalText(String key) {
    return value(key, JsonNode::isString, "text in quotes").map(JsonNode::stringValue);
  }

  public List<String> texts(String key) {
    return items(key, JsonNode::isString, "a list of texts in quotes")
        .map(JsonNode::stringValue)
        .toList();
  }

  public boolean flag(String key, boolean otherwise) {
    return value(key, JsonNode::isBoolean, "true or false")
        .map(JsonNode::booleanValue)
        .orElse(otherwise);
  }

  /** A number that has to be there, and is not negative. */
  public double amount(String key) {
    return value(
            key,
            value ->
                value.isNumber()
                    && value.doubleValue(-1) >= 0
                    && Double.isFinite(value.doubleValue(-1)),
            "a number that is not negative")
        .orElseThrow(() -> new UsageException(where(key) + " is missing"))
        .doubleValue();
  }

  public int count(String key, int otherwise) {
    return value(key, value -> value.isInt() && value.intValue() > 0, "a whole number above 0")
        .map(JsonNode::intValue)
        .orElse(otherwise);
  }

  /** A single value of any type, as it would be typed after a flag. */
  Optional<String> scalar(String key) {
    return value(key, JsonNode::isValueNode, "a single value").map(JsonNode::asString);
  }

  public String where(String key) {
    return file + ": " + prefix + key;
  }

  private Stream<JsonNode> items(String key, Predicate<JsonNode> fits, String expected) {
    return value(key, list -> list.isArray() && list.valueStream().allMatch(fits), expected)
        .stream()
        .flatMap(JsonNode::valueStream);
  }

  private Optional<JsonNode> value(String key, Predicate<JsonNode> fits, String expected) {
    JsonNode value = node.get(key);
    if (value != null && !fits.test(value)) {
      throw new UsageException(where(key) + " is " + value + "; accepted: " + expected);
    }
    return Optional.ofNullable(value);
  }
}
