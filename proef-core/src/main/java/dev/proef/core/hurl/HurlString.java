package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Text that may hold placeholders.
 *
 * @param span with its quotes, if it has any
 */
public record HurlString(List<HurlString.Part> parts, Span span) implements Operand {
  /** A piece of a string. */
  public sealed interface Part permits Text, Placeholder, Hole {
    Span span();
  }

  /** Literal characters, with their escapes resolved. */
  public record Text(String value, Span span) implements Part {}

  /** The text, if it has neither placeholders nor holes. */
  public Optional<String> constant() {
    if (parts.isEmpty()) {
      return Optional.of("");
    }
    return parts.size() == 1 && parts.get(0) instanceof Text text
        ? Optional.of(text.value())
        : Optional.empty();
  }

  /** The text, with what a function gives for each placeholder and nothing for a hole. */
  public String filled(Function<Placeholder, String> value) {
    if (parts.size() == 1 && parts.get(0) instanceof Text only) {
      return only.value();
    }
    StringBuilder filled = new StringBuilder();
    for (Part part : parts) {
      if (part instanceof Text text) {
        filled.append(text.value());
      } else if (part instanceof Placeholder read) {
        filled.append(value.apply(read));
      }
    }
    return filled.toString();
  }
}
