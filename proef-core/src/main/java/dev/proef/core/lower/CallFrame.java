package dev.proef.core.lower;

import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import java.util.Map;

/**
 * One level of the way from a sentence to a request.
 *
 * @param name the macro's name, or the fragment's
 * @param location the step inside the macro, or the fragment's request line
 * @param arguments the macro's, as they were given; none for a fragment
 */
public record CallFrame(
    Kind kind, String name, Location location, Map<String, MappedText> arguments) {
  public enum Kind {
    MACRO,
    FRAGMENT
  }
}
