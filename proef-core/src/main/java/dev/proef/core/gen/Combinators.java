package dev.proef.core.gen;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** The generators that need no type of their own. */
final class Combinators {
  private static final BigInteger MAX_UUID = BigInteger.ONE.shiftLeft(128).subtract(BigInteger.ONE);

  private Combinators() {}

  static Generator sampledFrom(List<Datum> values) {
    return choices -> {
      Datum value = values.get(choices.index(values.size()));
      choices.spend(value.text().length());
      return value;
    };
  }

  static Generator oneOf(List<Generator> options) {
    return choices -> {
      Generator option = options.get(choices.index(options.size()));
      return choices.part(() -> option.draw(choices));
    };
  }

  static Generator objects(Map<String, Generator> fields) {
    return choices -> {
      fields.keySet().forEach(name -> choices.spend(name.length()));
      Map<String, Datum> values = new LinkedHashMap<>();
      fields.forEach((name, field) -> values.put(name, choices.part(() -> field.draw(choices))));
      return Datum.object(values);
    };
  }

  static Generator arrays(Generator elements, int min, int max, boolean unique) {
    return choices -> {
      // Inside a tree every level multiplies the size.
      boolean inTree = !choices.budgets().isEmpty();
      int length =
          choices.length(
              min, max, dice -> inTree ? dice.geometric(min, max, 2) : dice.length(min, max));
      List<Datum> items = new ArrayList<>();
      Set<Datum> seen = new HashSet<>();
      Supplier<Datum> element =
          () -> {
            Datum item = elements.draw(choices);
            if (unique && !seen.add(item)) {
              throw new Rejection("cannot find enough different elements");
            }
            return item;
          };
      while (items.size() < length) {
        try {
          items.add(unique ? choices.attempt("", element) : choices.part(element));
        } catch (Rejection rejection) {
          if (!unique || items.size() < min) {
            throw rejection;
          }
          break;
        }
      }
      return Datum.array(items);
    };
  }

  /** With a version of 0, any 128 bits. */
  static Generator uuids(int version) {
    return choices -> {
      BigInteger bits = choices.number(MAX_UUID, dice -> dice.upTo(MAX_UUID));
      long high = bits.shiftRight(64).longValue();
      long low = bits.longValue();
      if (version > 0) {
        high = (high & ~0xF000L) | ((long) version << 12);
        low = (low & (-1L >>> 2)) | Long.MIN_VALUE;
      }
      return Datum.of(new UUID(high, low).toString());
    };
  }
}
