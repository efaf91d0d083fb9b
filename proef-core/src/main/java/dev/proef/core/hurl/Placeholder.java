package dev.proef.core.hurl;

import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A variable or function between double braces.
 *
 * @param function absent for a variable
 * @param span with the braces
 */
public record Placeholder(Name name, @Nullable HurlFunction function, Slot place, Span span)
    implements HurlString.Part, Operand {

  /** The variables among some placeholders, each at its first use. */
  public static List<Name> variables(List<Placeholder> placeholders) {
    Map<String, Name> first = new LinkedHashMap<>();
    for (Placeholder placeholder : placeholders) {
      if (placeholder.function == null) {
        first.putIfAbsent(placeholder.name.text(), placeholder.name);
      }
    }
    return List.copyOf(first.values());
  }
}
