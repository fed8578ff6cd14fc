package dev.assay.verify;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A parsed predicate over one record's fields. */
interface Condition {
  /** Evaluates every comparison, with no short cut, so that a faulty one is always reported. */
  boolean holds(Fields record);

  /** A side of a comparison. */
  sealed interface Operand {
    Object valueIn(Fields record);
  }

  record Literal(Object value) implements Operand {
    @Override
    public Object valueIn(Fields record) {
      return value;
    }
  }

  /**
   * A dotted path. A number picks an item of a list, and {@code length} measures a list or text.
   */
  record Field(String path) implements Operand {
    @Override
    public Object valueIn(Fields record) {
      Object value = record.values();
      for (String step : path.split("\\.", -1)) {
        value = step(value, step).orElseThrow(() -> missing(record));
      }
      return value;
    }

    @SuppressWarnings("IfChainToSwitch") // Java 17 has no such switch.
    private static Optional<Object> step(Object from, String step) {
      if (from instanceof Map<?, ?> members) {
        return Optional.ofNullable(members.get(step));
      } else if (from instanceof String text && step.equals("length")) {
        return Optional.of(BigDecimal.valueOf(text.length()));
      } else if (from instanceof List<?> items && step.equals("length")) {
        return Optional.of(BigDecimal.valueOf(items.size()));
      } else if (from instanceof List<?> items && step.matches("\\d{1,9}")) {
        int index = Integer.parseInt(step);
        return index < items.size() ? Optional.of(items.get(index)) : Optional.empty();
      }
      return Optional.empty();
    }

    private ClaimRefusal missing(Fields record) {
      return new ClaimRefusal(
          ClaimOutcome.NO_SUCH_FIELD,
          "the record has no " + path + "; it has " + record.values().keySet());
    }
  }

  record Comparison(Operand left, String operator, Operand right) implements Condition {
    @Override
    public boolean holds(Fields record) {
      if (left.equals(right) || (left instanceof Literal && right instanceof Literal)) {
        throw new ClaimRefusal(
            ClaimOutcome.READS_NOTHING, "a comparison does not depend on the record");
      }
      Object a = left.valueIn(record);
      Object b = right.valueIn(record);
      if (operator.equals("contains")) {
        if (a instanceof String text && b instanceof String part) {
          return text.contains(part);
        } else if (a instanceof List<?> items) {
          return items.contains(b);
        }
      } else if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
        int order = x.compareTo(y);
        return operator.equals("!=")
            ? order != 0
            : operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
      } else if (typeOf(a).equals(typeOf(b)) && (operator.equals("==") || operator.equals("!="))) {
        return a.equals(b) == operator.equals("==");
      }
      throw new ClaimRefusal(
          ClaimOutcome.WRONG_TYPE,
          operator + " cannot compare " + typeOf(a) + " with " + typeOf(b));
    }

    @SuppressWarnings("IfChainToSwitch") // Java 17 has no switch over types.
    private static String typeOf(Object value) {
      if (value instanceof String) {
        return "text";
      } else if (value instanceof BigDecimal) {
        return "a number";
      } else if (value instanceof Boolean) {
        return "true or false";
      }
      return value instanceof List ? "a list" : "an object";
    }
  }
}
