package dev.proef.core.lower;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.Site;
import dev.proef.core.hurl.Slot;
import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Filler.Origin;
import dev.proef.core.template.Namespace;
import dev.proef.core.template.Resolved;
import dev.proef.core.text.MappedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The places where a fragment reads a bound value. A placeholder stays where Hurl would send the
 * variable rightly. Elsewhere the value takes its place, written for it.
 */
final class BoundReads {
  private BoundReads() {}

  /** A fragment's text, with a value for each placeholder that may need one. */
  static List<Resolved.Part> in(MappedText fragment, HurlFile tree, Map<String, Filler> bound) {
    List<Resolved.Part> parts = new ArrayList<>();
    int copied = 0;
    for (Placeholder read : tree.marks().placeholders()) {
      Filler value = bound.get(read.name().text());
      if (value == null || isSafe(value, read, fragment) || isCapturedBefore(read, tree)) {
        continue;
      }
      MappedText placeholder = fragment.slice(read.span());
      // A bound value is a string, unless it is one generated value.
      boolean quoted =
          read.place() == Slot.BARE && value instanceof Filler.Authored && isGenerated(value);
      parts.add(new Resolved.Written(fragment.slice(copied, read.span().start())));
      addQuote(quoted, parts);
      parts.add(
          new Resolved.Spliced(
              new Filler.Bound(value, placeholder), placeholder.location().orElseThrow()));
      addQuote(quoted, parts);
      copied = read.span().end();
    }
    parts.add(new Resolved.Written(fragment.slice(copied, fragment.length())));
    return parts;
  }

  private static void addQuote(boolean wanted, List<Resolved.Part> parts) {
    if (wanted) {
      parts.add(new Resolved.Written(MappedText.generated("\"")));
    }
  }

  /** Settles the common cases without a look at the site. */
  private static boolean isSafe(Filler value, Placeholder read, MappedText fragment) {
    if (read.place() == Slot.QUOTED && PathWriter.isInPath(fragment.text(), read.span().start())) {
      return Filling.isWord(value);
    }
    return Filling.isWord(value)
        || ((read.place() == Slot.JSON_STRING || read.place() == Slot.QUOTED)
            && !wraps(value, Namespace.JSON)
            && !isGenerated(value));
  }

  private static boolean isCapturedBefore(Placeholder read, HurlFile tree) {
    for (Entry entry : tree.entries()) {
      if (entry.captureNames().stream().noneMatch(it -> it.text().equals(read.name().text()))) {
        continue;
      }
      boolean captured = false;
      for (VariableAccess it : VariableAccess.in(entry)) {
        if (it.name().equals(read.name())) {
          return captured;
        }
        captured |=
            it.kind() == VariableAccess.Kind.CAPTURE && it.name().text().equals(read.name().text());
      }
    }
    return false;
  }

  /** A generated value is never a variable, which would lose its type. */
  static boolean isGenerated(Filler value) {
    return Resolved.holds(value, Origin.GENERATED);
  }

  /** Whether a place takes the variable whatever it holds. */
  static boolean staysVariable(Filler.Bound bound, Site site) {
    if (isGenerated(bound)) {
      return false;
    }
    return switch (site.kind()) {
      case JSON_VALUE, FENCED_VALUE, GRAPHQL_VALUE, XML_MARKUP, WHOLE_LINE ->
          !Resolved.holds(
              bound,
              it ->
                  it.origin() == Origin.GLOBAL
                      || it.origin() == Origin.SAVED
                      || it.origin() == Origin.MADE);
      case FENCED, FILE_NAME -> true;
      default -> site.kind().isSyntax();
    };
  }

  /**
   * Whether Hurl sends the variable as this text would be sent.
   *
   * @param written the value as it was written for the site
   */
  static boolean goesOutRight(
      Filler.Bound bound, Site site, String written, LoweringContext context) {
    if (isGenerated(bound)) {
      return false;
    }
    return switch (site.kind()) {
      case JSON_STRING, QUOTED -> !wraps(bound, Namespace.JSON);
      case PARAMETER -> !wraps(bound, Namespace.URLENCODE);
      case HEADER, HEADER_NAME, USER_NAME, CAPTURE_NAME, KEY, LINE, DEFINITION, BACKTICKS -> true;
      case COOKIE, COOKIE_IN_HEADER ->
          !Resolved.holds(bound, Origin.SECRET) && !Resolved.holds(bound, Origin.SAVED);
      default -> {
        StringBuilder variable = new StringBuilder();
        for (Piece piece : Pieces.ofVariable(bound, () -> false, context.hidden())) {
          variable.append(piece.isVariable() ? context.reads().placeholder(piece) : piece.text());
        }
        yield written.contentEquals(variable);
      }
    };
  }

  private static boolean wraps(Filler value, Namespace encoder) {
    return Resolved.has(
        value, it -> it instanceof Filler.Wrapped wrapped && wrapped.wrapper() == encoder);
  }
}
