package dev.assay.gate.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.ledger.Jsons;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.filter.FilteringParserDelegate;
import tools.jackson.core.filter.JsonPointerBasedFilter;
import tools.jackson.core.filter.TokenFilter;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** The coverage that Node writes for {@code NODE_V8_COVERAGE}: nested ranges of characters. */
final class V8Coverage {
  private static final ObjectReader ONE_VALUE =
      Jsons.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private V8Coverage() {}

  static void read(InputStream in, Coverage coverage) throws IOException {
    // One script at a time, since most of a large report is about dependencies.
    try (JsonParser json = Jsons.MAPPER.createParser(in);
        JsonParser scripts =
            new FilteringParserDelegate(
                json,
                new JsonPointerBasedFilter("/result"),
                TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                true)) {
      while (scripts.nextToken() != null) {
        if (!scripts.isExpectedStartObjectToken()) {
          continue;
        }
        JsonNode script = ONE_VALUE.readTree(scripts);
        String url = script.path("url").asString("");
        if (url.startsWith("file://") && !url.contains("/node_modules/")) {
          Path file =
              Path.of(
                  URI.create(
                      url.replaceFirst("[?#].*", "").replace("[", "%5B").replace("]", "%5D")));
          if (file.startsWith(coverage.root()) && Files.isRegularFile(file)) {
            script(file, script, coverage);
          }
        }
      }
    } catch (JacksonException | IllegalArgumentException e) {
      throw new ReportException("it is not V8 coverage", e);
    }
  }

  private static void script(Path file, JsonNode script, Coverage coverage) throws IOException {
    String text = new String(Coverage.source(file), UTF_8);
    List<JsonNode> ranges =
        script
            .path("functions")
            .valueStream()
            .flatMap(function -> function.path("ranges").valueStream())
            .sorted(
                Comparator.comparingInt(
                    range -> range.path("startOffset").asInt(0) - range.path("endOffset").asInt(0)))
            .toList();
    if (!ranges.isEmpty() && ranges.getFirst().path("endOffset").asInt(0) == text.length() - 1) {
      text = text.replaceFirst("^\uFEFF", "");
    }
    // A file that was compiled on its way in ran as other text, so its offsets say nothing here.
    if (ranges.isEmpty() || ranges.getFirst().path("endOffset").asInt(0) != text.length()) {
      return;
    }
    BitSet ran = new BitSet();
    for (JsonNode range : ranges) {
      int start = Math.clamp(range.path("startOffset").asInt(0), 0, text.length());
      ran.set(
          start,
          Math.clamp(range.path("endOffset").asInt(0), start, text.length()),
          range.path("count").asLong(0) > 0);
    }
    int line = 1;
    boolean counted = false;
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) == '\n') {
        line++;
        counted = false;
      } else if (!counted && Character.isLetterOrDigit(text.charAt(at))) {
        coverage.add(file.toString(), line, ran.get(at));
        counted = true;
      }
    }
  }
}
