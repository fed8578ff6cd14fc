package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * A scripted model for many conversations at once. Each is known by some words of its first
 * message.
 */
public final class Cast implements Function<JsonNode, Turn> {
  private final Map<List<String>, List<Turn>> parts = new LinkedHashMap<>();

  /**
   * The first part whose cues, with " & " between them, are all there plays. After its turns it is
   * done.
   */
  public Cast on(String cues, Turn... turns) {
    parts.put(List.of(cues.split(" & ", -1)), List.of(turns));
    return this;
  }

  public static String opening(JsonNode request) {
    return request.at("/messages/1/content").asString();
  }

  @Override
  public Turn apply(JsonNode request) {
    int step =
        Collections.frequency(request.path("messages").findValuesAsString("role"), "assistant");
    return parts.entrySet().stream()
        .filter(part -> part.getKey().stream().allMatch(opening(request)::contains))
        .findFirst()
        .flatMap(part -> part.getValue().stream().skip(step).findFirst())
        .orElse(Turn.done());
  }

  /**
   * Holds each of that many turns back until all have been asked for, which shows that they run
   * side by side.
   */
  public static Runnable meeting(int count) {
    CountDownLatch all = new CountDownLatch(count);
    return () -> {
      all.countDown();
      try {
        assertThat(all.await(1, TimeUnit.MINUTES)).isTrue();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    };
  }
}
