package dev.proef.runner.hurlengine;

import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Value;
import dev.proef.core.event.Fault;
import dev.proef.core.text.Span;
import dev.proef.runner.hurlengine.call.EntryException;
import java.util.Map;
import java.util.Optional;

/** Builds the failures of evaluation, and shows values in them. */
final class EvaluationFailures {
  /** Beyond this many characters a value is described and not quoted. */
  private static final int MAX_SHOWN = 64 * 1024;

  private EvaluationFailures() {}

  static EntryException unfit(Span span, String message, String expected, Value actual) {
    return new EntryException(mismatch(Fault.SYSTEM, span, message, expected, typed(actual)));
  }

  static Failure mismatch(Fault fault, Span span, String message, String expected, String actual) {
    return new Failure(fault, span, message, Optional.of(new Failure.Mismatch(expected, actual)));
  }

  /** A value after its type. It is never shown in part, because half a secret cannot be masked. */
  static String typed(Value value) {
    if (value instanceof Value.Null) {
      return "null";
    } else if (room(value, MAX_SHOWN) >= 0) {
      return value.type() + " " + value.display();
    } else if (value instanceof Value.Text text) {
      return "a string of " + text.value().codePointCount(0, text.value().length()) + " characters";
    } else if (value instanceof Value.Bytes bytes) {
      return bytes.value().length + " bytes";
    }
    return value instanceof Value.Items list
        ? "a list of " + list.items().size() + " items"
        : "a large " + value.type();
  }

  /** What is left of {@code room} after showing a value, roughly; negative if it does not fit. */
  private static int room(Value value, int room) {
    if (value instanceof Value.Text text) {
      return room - text.value().length() - 2;
    } else if (value instanceof Value.Bytes bytes) {
      return room - bytes.value().length;
    }
    int left = room - 4;
    if (value instanceof Value.Items list) {
      for (int i = 0; i < list.items().size() && left >= 0; i++) {
        left = room(list.items().get(i), left);
      }
    } else if (value instanceof Value.Members object) {
      for (Map.Entry<String, Value> member : object.members().entrySet()) {
        left = left < 0 ? left : room(member.getValue(), left - member.getKey().length());
      }
    }
    return left;
  }
}
