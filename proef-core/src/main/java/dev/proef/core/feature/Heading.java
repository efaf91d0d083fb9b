package dev.proef.core.feature;

import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What opens a block: its tags, its {@code Keyword: name} line and the prose under that.
 *
 * @param tags each without its {@code @} in the text, and with it in the span
 * @param keyword without the colon
 * @param description the lines of prose, without indentation, blank lines or comments
 */
public record Heading(List<Name> tags, Name keyword, Name name, List<Name> description) {
  public Heading {
    tags = List.copyOf(tags);
    description = List.copyOf(description);
  }

  /** From the keyword to the end of the name. */
  public Span line() {
    return keyword.span().union(name.span());
  }

  /** The description as one text; empty when there is none. */
  public String descriptionText() {
    return description.stream().map(Name::text).collect(Collectors.joining("\n"));
  }
}
