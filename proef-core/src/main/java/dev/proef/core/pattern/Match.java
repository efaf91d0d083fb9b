package dev.proef.core.pattern;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@code match:} as written.
 *
 * @param captures each capture's name, with its span in the pack
 * @param pattern absent when the text is no valid pattern
 */
public record Match(
    MappedText text, Location location, List<Name> captures, @Nullable SentencePattern pattern) {
  public Match {
    captures = List.copyOf(captures);
  }

  /** Reads the text that stands at {@code location}, and reports what is wrong with it. */
  public static Match parse(MappedText text, Location location, Consumer<Diagnostic> problems) {
    String written = text.text();
    Function<Span, Location> place = span -> text.locate(span).orElse(location);
    List<Diagnostic> found = new ArrayList<>();
    List<String> literals = new ArrayList<>();
    List<Name> captures = new ArrayList<>();
    Set<String> names = new HashSet<>();
    int literalStart = 0;
    for (int at = 0; at < written.length(); at++) {
      char c = written.charAt(at);
      if (c != '{' && c != '}') {
        continue;
      }
      int close = c == '{' ? written.indexOf('}', at) : -1;
      if (close < 0) {
        found.add(
            Code.PATTERN_BRACES.at(
                place.apply(new Span(at, at + 1)),
                c == '{' ? "this `{` is never closed" : "this `}` closes no capture"));
        break;
      }
      Location whole = place.apply(new Span(at, close + 1));
      Span name = CodePoints.trimmed(written, at + 1, close);
      if (name.isEmpty()) {
        found.add(Code.PATTERN_EMPTY_CAPTURE.at(whole, "a capture needs a name, such as `{id}`"));
      } else if (!names.add(name.of(written))) {
        found.add(
            Code.PATTERN_DUPLICATE_CAPTURE.at(
                whole, "`{" + name.of(written) + "}` is captured twice"));
      } else {
        captures.add(new Name(name.of(written), place.apply(name).span()));
      }
      if (at == literalStart && at > 0) {
        found.add(
            Code.ADJACENT_CAPTURES.at(
                whole, "two captures touch, so nothing says where the first one ends"));
      }
      literals.add(written.substring(literalStart, at));
      at = close;
      literalStart = close + 1;
    }
    literals.add(written.substring(literalStart));
    if (literals.stream().allMatch(literal -> CodePoints.trim(literal).isEmpty())) {
      found.add(
          Code.PATTERN_NO_ANCHOR.at(
              location, "a pattern needs at least one word besides its captures"));
    }
    found.forEach(problems);
    SentencePattern pattern =
        found.isEmpty()
            ? new SentencePattern(literals, captures.stream().map(Name::text).toList())
            : null;
    return new Match(text, location, captures, pattern);
  }
}
