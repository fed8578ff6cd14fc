package dev.assay.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Jsons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A Markdown file with its YAML front matter, as skills, roles, commands and rules are written. */
public record Sheet(JsonNode front, String body) {
  private static final int LARGEST_BYTES = 1 << 20;
  private static final int LONGEST_FRONT = 32 << 10;

  /** Throws with the reason, which does not name the file. */
  static Sheet read(Path file) throws IOException {
    return parse(text(file));
  }

  /** The file with line feeds, and no byte order mark. */
  public static String text(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file) || Files.size(file) > LARGEST_BYTES) {
      throw new IOException("it is no readable file of at most 1 MiB");
    }
    String text = new String(Files.readAllBytes(file), UTF_8);
    if (text.indexOf(0) >= 0) {
      throw new IOException("it is binary or UTF-16; save it as UTF-8");
    }
    return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
  }

  static Sheet parse(String text) throws IOException {
    String whole = text.strip();
    Matcher parts = Pattern.compile("(?s)---[ \\t]*(\n.*?)??\n---[ \\t]*(?:\n|$)").matcher(whole);
    return parts.lookingAt()
        ? new Sheet(
            Yaml.parse(requireNonNullElse(parts.group(1), "")),
            whole.substring(parts.end()).strip())
        : new Sheet(Jsons.object(), whole);
  }

  /** A field on one line; empty if there is none. */
  public String field(String name) {
    return front.path(name).asString("").strip().replaceAll("\\s+", " ");
  }

  /** A list, or a text with commas between its items. */
  public List<String> list(String name) {
    return front.path(name).isArray()
        ? front.path(name).valueStream().map(item -> item.asString("")).toList()
        : Arrays.stream(field(name).split(" ?, ?(?![^{]*})", -1))
            .filter(item -> !item.isEmpty())
            .toList();
  }

  /** Apart, so that a project with no front matter never loads the parser. */
  private static final class Yaml {
    private static final YAMLMapper MAPPER = new YAMLMapper();

    // People write these as prose, with colons, stars and brackets that YAML would trip over.
    private static final Pattern PROSE =
        Pattern.compile("(?m)^(description|argument-hint|paths(?=: +\\*)): +(?![\"'>| ])(?=.)");

    static JsonNode parse(String yaml) throws IOException {
      if (yaml.length() > LONGEST_FRONT) {
        throw new IOException("its front matter is over 32 KiB");
      }
      try {
        return MAPPER.readTree(PROSE.matcher(yaml).replaceAll("$1: >-\n "));
      } catch (JacksonException e) {
        throw new IOException(
            "its front matter is no valid YAML: "
                + e.getOriginalMessage().lines().findFirst().orElse(""),
            e);
      }
    }
  }
}
