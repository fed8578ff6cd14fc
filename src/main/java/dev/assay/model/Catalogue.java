package dev.assay.model;

import dev.assay.ledger.Jsons;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Response;

/** What an endpoint says that it has. */
final class Catalogue {
  private static final long LARGEST_BYTES = 16 << 20;
  private static final Pattern CANNOT_CHAT = Pattern.compile("(?i)embed|rerank|whisper|tts");
  private static final Pattern VERSION = Pattern.compile("\\d{1,3}(?:[.-]\\d{1,3}(?!\\d))*");

  private Catalogue() {}

  /** The models that can chat, the vendor's preferred ones first. */
  static List<String> list(Endpoint endpoint, Duration timeout) throws ModelException {
    try (Response response =
        endpoint.client(timeout).newCall(endpoint.request("models").build()).execute()) {
      if (!response.isSuccessful()) {
        throw endpoint.failure(response);
      }
      List<String> ids =
          Jsons.parse(response.peekBody(LARGEST_BYTES).string()).stream()
              .flatMap(body -> body.path("data").valueStream())
              .map(model -> model.path("id").asText().replaceFirst("^models/(?=gemini)", ""))
              .filter(id -> !id.isEmpty() && !CANNOT_CHAT.matcher(id).find())
              .toList();
      return Stream.concat(
              endpoint.vendor().preferred().stream()
                  .flatMap(
                      pattern ->
                          ids.stream()
                              .filter(id -> id.matches(pattern))
                              .sorted(Comparator.comparing(Catalogue::version).reversed())),
              ids.stream())
          .distinct()
          .toList();
    } catch (IOException e) {
      throw endpoint.failure(e);
    }
  }

  private static ModuleDescriptor.Version version(String id) {
    Matcher number = VERSION.matcher(id);
    return ModuleDescriptor.Version.parse(number.find() ? number.group().replace('-', '.') : "0");
  }
}
