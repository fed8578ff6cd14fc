package dev.assay.verify;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** A JSON object from a bundle. A field that is missing or of the wrong type is damage. */
public record Fields(Map<?, ?> values) {
  public static Fields parse(byte[] json) {
    return of(Json.parse(json));
  }

  static Fields of(Object value) {
    return new Fields(as(Map.class, value, "a value"));
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public String text(String name) {
    return field(String.class, name);
  }

  public int number(String name) {
    try {
      return field(BigDecimal.class, name).intValueExact();
    } catch (ArithmeticException e) {
      throw new DamageException("field " + name + " is not a whole number", e);
    }
  }

  boolean flag(String name) {
    return field(Boolean.class, name);
  }

  Fields object(String name) {
    return new Fields(field(Map.class, name));
  }

  List<Fields> objects(String name) {
    List<?> items = field(List.class, name);
    return items.stream().map(Fields::of).toList();
  }

  List<String> texts(String name) {
    List<?> items = field(List.class, name);
    return items.stream().map(item -> as(String.class, item, "an item of " + name)).toList();
  }

  private <T> T field(Class<T> type, String name) {
    Object value = values.get(name);
    if (value == null) {
      throw new DamageException("field " + name + " is missing");
    }
    return as(type, value, "field " + name);
  }

  private static <T> T as(Class<T> type, Object value, String what) {
    if (!type.isInstance(value)) {
      throw new DamageException(what + " is not a " + type.getSimpleName());
    }
    return type.cast(value);
  }
}
