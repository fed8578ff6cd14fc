package dev.assay.ledger;

import static java.util.Objects.requireNonNull;

import dev.assay.verify.DamageException;
import dev.assay.verify.Link;
import dev.assay.verify.Words;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.NamingStrategyImpls;

/** Turns events into the data of records and back. */
public final class Codec {
  private static final Map<Class<?>, String> KINDS = new HashMap<>();
  private static final Map<String, Class<? extends Event>> TYPES = new HashMap<>();

  /** A field of a stored record, under its name in JSON. */
  private record Component(String name, Type type, boolean isRequired) {
    Component(RecordComponent component) {
      this(
          NamingStrategyImpls.SNAKE_CASE.translate(component.getName()),
          component.getGenericType(),
          !component.getAnnotatedType().isAnnotationPresent(Nullable.class));
    }
  }

  // The JDK reads a record's components anew each time that it is asked.
  private static final ClassValue<List<Component>> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected List<Component> computeValue(Class<?> record) {
          return Stream.of(record.getRecordComponents()).map(Component::new).toList();
        }
      };

  static {
    Pattern wordBreak = Pattern.compile("(?<=.)(?=[A-Z])");
    for (Class<?> type : Event.class.getPermittedSubclasses()) {
      String kind =
          wordBreak.matcher(type.getSimpleName()).replaceAll(".").toLowerCase(Locale.ROOT);
      KINDS.put(type, kind);
      TYPES.put(kind, type.asSubclass(Event.class));
    }
  }

  private Codec() {}

  public static String kindOf(Class<? extends Event> type) {
    return requireNonNull(KINDS.get(type));
  }

  public static ObjectNode encode(Event event) {
    return Jsons.MAPPER.valueToTree(event);
  }

  /** An entry as other programs are given it, with its blobs in place. */
  public static ObjectNode outward(Entry entry) {
    return Jsons.object()
        .put("type", entry.kind())
        .put("seq", entry.seq())
        .put("time", entry.time().toString())
        .put("by", Words.of(entry.by()))
        .set("data", encode(entry.event()));
  }

  /** Reads a stored record. One that is no event of this format is damage. */
  public static Entry decode(Link link) {
    Class<? extends Event> type = TYPES.get(link.kind());
    try {
      if (type == null) {
        throw new IllegalArgumentException("unknown kind");
      }
      requireComplete(link.data().values(), type);
      Event event = Jsons.MAPPER.convertValue(link.data().values(), type);
      Provenance by = Provenance.valueOf(link.by().toUpperCase(Locale.ROOT));
      return new Entry(link.seq(), Instant.parse(link.time()), by, event);
    } catch (JacksonException | IllegalArgumentException | DateTimeParseException e) {
      throw new DamageException("record " + link.seq() + " is no valid " + link.kind(), e);
    }
  }

  /**
   * Reads any stored record type. Throws {@link IllegalArgumentException} if a field is missing or
   * wrong.
   */
  public static <T> T convert(JsonNode node, Class<T> type) {
    if (!node.isObject()) {
      throw new IllegalArgumentException("no object");
    }
    try {
      requireComplete(Jsons.MAPPER.convertValue(node, Map.class), type);
      return Jsons.MAPPER.convertValue(node, type);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
  }

  /** Jackson would fill a missing field with null, which the events' types do not allow. */
  private static void requireComplete(@Nullable Object value, Type type) {
    if (value instanceof List<?> items && type instanceof ParameterizedType list) {
      items.forEach(item -> requireComplete(item, list.getActualTypeArguments()[0]));
    } else if (value instanceof Map<?, ?> fields
        && type instanceof Class<?> record
        && record.isRecord()) {
      for (Component component : COMPONENTS.get(record)) {
        Object field = fields.get(component.name());
        if (field == null && component.isRequired()) {
          throw new IllegalArgumentException("no " + component.name());
        }
        requireComplete(field, component.type());
      }
    }
  }
}
