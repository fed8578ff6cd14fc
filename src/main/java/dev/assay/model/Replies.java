package dev.assay.model;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Scrubber;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Makes an earlier reply safe to send back. Providers check those too, so one bad call would fail
 * every later request.
 */
final class Replies {
  private static final int DEEPEST = 50;

  private Replies() {}

  /** Some providers refuse a message that has neither text nor calls. */
  static String text(ModelReplied reply) {
    return !reply.text().isBlank() ? reply.text() : reply.calls().isEmpty() ? "(no reply)" : "";
  }

  static String tool(Call call) {
    return call.tool().matches("[A-Za-z_][\\w-]{0,63}") ? call.tool() : "unknown_tool";
  }

  static JsonNode arguments(Call call) {
    return Jsons.parse(call.arguments())
        .filter(node -> node.isObject() && isSound(node, 0))
        .orElseGet(Jsons::object);
  }

  /**
   * As {@link #arguments}, in the model's own spelling, which is what a server has in its cache.
   */
  static String argumentText(Call call) {
    return arguments(call).isEmpty() ? "{}" : call.arguments();
  }

  /** JSON can spell half a surrogate pair, which strict parsers refuse. */
  private static boolean isSound(JsonNode node, int depth) {
    return depth < DEEPEST
        && isUnicode(node.asString(""))
        && node.propertyStream().map(Map.Entry::getKey).allMatch(Replies::isUnicode)
        && node.valueStream().allMatch(value -> isSound(value, depth + 1));
  }

  private static boolean isUnicode(String text) {
    return text.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE);
  }

  /**
   * The parts that go back as they came. None do if scrubbing changed one, since that voids its
   * signature.
   */
  static List<JsonNode> signed(ModelReplied reply, boolean isOwn) {
    return Optional.ofNullable(reply.signed())
        .filter(json -> isOwn && Scrubber.markersIn(json).isEmpty())
        .flatMap(Jsons::parse)
        .filter(parts -> isSound(parts, 0))
        .stream()
        .flatMap(JsonNode::valueStream)
        .toList();
  }

  /**
   * The reply's parts in their own order, with each call written anew in the place of its {@code
   * isCall} part; or, with nothing signed, its text and then its calls.
   */
  static List<JsonNode> parts(
      ModelReplied reply,
      boolean isOwn,
      Predicate<JsonNode> isCall,
      Function<String, JsonNode> text,
      BiFunction<Call, JsonNode, JsonNode> call) {
    List<JsonNode> signed = signed(reply, isOwn);
    Iterator<Call> calls = reply.calls().iterator();
    if (!signed.isEmpty()
        && signed.stream().filter(isCall).count() == reply.calls().size()
        && !(reply.text().isBlank() && !calls.hasNext())) {
      return signed.stream()
          .map(part -> isCall.test(part) ? call.apply(calls.next(), part) : part)
          .toList();
    }
    return Stream.concat(
            Stream.of(text(reply)).filter(said -> !said.isEmpty()).map(text),
            reply.calls().stream().map(each -> call.apply(each, Jsons.object())))
        .toList();
  }

  /** An image's bytes in the usual Base64. */
  static String data(ImageAttached image) {
    return image.data().replace('-', '+').replace('_', '/');
  }

  static String url(ImageAttached image) {
    return "data:" + image.mediaType() + ";base64," + data(image);
  }
}
