package dev.proef.runner.hurlengine;

import dev.proef.core.engine.Value;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Reads and compares numbers. */
final class Numbers {
  private static final Pattern INTEGER = Pattern.compile("[-+]?0*\\d{1,19}");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
  private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(inity)?");
  private static final Pattern NOT_A_NUMBER = Pattern.compile("(?i)[-+]?nan");

  private Numbers() {}

  /** A 64-bit integer in ASCII digits, with nothing around it. */
  static Optional<Value> integer(String text) {
    try {
      return INTEGER.matcher(text).matches()
          ? Optional.of(Value.of(Long.parseLong(text)))
          : Optional.empty();
    } catch (NumberFormatException tooLarge) {
      return Optional.empty();
    }
  }

  static Optional<Value> real(String text) {
    if (DECIMAL.matcher(text).matches()) {
      return Optional.of(new Value.Real(Double.parseDouble(text)));
    } else if (INFINITY.matcher(text).matches()) {
      return Optional.of(
          new Value.Real(
              text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY));
    }
    return NOT_A_NUMBER.matcher(text).matches()
        ? Optional.of(new Value.Real(Double.NaN))
        : Optional.empty();
  }

  static boolean isNumber(Value value) {
    return value instanceof Value.Int || value instanceof Value.Real;
  }

  /** Integers compare exactly; beside a float, an integer becomes one. NaN has no order. */
  static OptionalInt compare(Value a, Value b) {
    if (a instanceof Value.Int left && b instanceof Value.Int right) {
      return OptionalInt.of(left.value().compareTo(right.value()));
    }
    // Adding zero turns -0.0 into 0.0.
    double left = asDouble(a) + 0.0;
    double right = asDouble(b) + 0.0;
    return Double.isNaN(left) || Double.isNaN(right)
        ? OptionalInt.empty()
        : OptionalInt.of(Double.compare(left, right));
  }

  private static double asDouble(Value number) {
    return number instanceof Value.Int whole
        ? whole.value().doubleValue()
        : ((Value.Real) number).value();
  }
}
