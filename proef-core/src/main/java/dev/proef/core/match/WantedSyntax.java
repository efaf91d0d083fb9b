package dev.proef.core.match;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.diag.Spelling;
import dev.proef.core.hurl.HurlRegex;
import dev.proef.core.regex.LinearRegex;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.ReferenceEnd;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextCursor;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an expected document: JSON with placeholders and markers. It goes by the spelling, so a
 * {@code #} or a brace that is written as an escape is only a character.
 */
public final class WantedSyntax extends TextCursor {
  /** That of a reply. */
  public static final int MAX_DEPTH = 127;

  private static final int MAX_DIGITS = 1000;
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{ *+([\\p{L}\\p{N}_-]++) *+}}");
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0|[1-9][0-9]*+)(?:\\.[0-9]++)?(?:[eE][-+]?[0-9]{1,9}+)?");
  private static final Pattern MARKER = Pattern.compile("(##?)([a-z]++)( *+)");

  /** The first mistake in a document. */
  public static final class Mistake extends Exception {
    private static final long serialVersionUID = 1;
    private final transient Span span;
    private final boolean ofMarker;
    private final @Nullable String meant;

    private Mistake(String message, Span span, boolean ofMarker, @Nullable String meant) {
      super(message, null, false, false);
      this.span = span;
      this.ofMarker = ofMarker;
      this.meant = meant;
    }

    /** The error, at the place where the text that was read was written. */
    public Diagnostic in(MappedText text, Location owner) {
      Location place = text.locate(span).orElse(owner);
      Diagnostic problem =
          ofMarker
              ? Code.UNKNOWN_MARKER
                  .at(place, String.valueOf(getMessage()))
                  .withHelp(
                      "for a string that starts with `#`, write `\"\\\\#…\"`, or `\\#…` in a cell or without YAML's double quotes")
              : Code.BAD_EXPECTATION.at(place, "this document is not valid: " + getMessage());
      boolean asWritten =
          text.segmentsIn(span).stream().allMatch(MappedText.Segment::copied)
              && place.span().length() == span.length();
      return meant != null && asWritten ? problem.withFix(Fix.replace(place, meant)) : problem;
    }
  }

  private final IntPredicate typed;
  private final boolean unresolved;

  private WantedSyntax(String text, IntPredicate typed, boolean unresolved) {
    super(text);
    this.typed = typed;
    this.unresolved = unresolved;
  }

  /**
   * @param typed whether the author typed the character at an offset; no other is part of a marker
   */
  public static Wanted read(String text, IntPredicate typed) throws Mistake {
    return new WantedSyntax(text, typed, false).whole();
  }

  /** Reads a document as it stands in a file, where each reference counts as a variable. */
  public static Wanted readUnresolved(String text) throws Mistake {
    return new WantedSyntax(text, offset -> true, true).whole();
  }

  /** Whether a text is one JSON value, with or without placeholders. */
  public static boolean isJson(String text) {
    try {
      read(text, offset -> false);
      return true;
    } catch (Mistake other) {
      return false;
    }
  }

  /** The inside of a JSON string, with a start that could be taken for a marker's escaped. */
  public static String unmarked(String inside) {
    if (inside.startsWith("#")) {
      return "\\u0023" + inside.substring(1);
    }
    return inside.startsWith("\\\\#") ? "\\u005c" + inside.substring(2) : inside;
  }

  private Wanted whole() throws Mistake {
    Wanted value = value(1);
    if (skipSpace() < text.length()) {
      throw expected("the end of the document");
    }
    return value;
  }

  private Wanted value(int depth) throws Mistake {
    int start = skipSpace();
    Wanted.Variable variable = variable();
    if (variable != null) {
      return variable;
    } else if (peek() == '"') {
      return stringOrMarker();
    } else if (peek() == '{' || peek() == '[') {
      if (depth > MAX_DEPTH) {
        throw mistake("this nests deeper than the limit of " + MAX_DEPTH + " levels", pos, pos + 1);
      }
      return text.charAt(pos++) == '{' ? members(start, depth) : items(start, depth);
    } else if (take("true") || take("false")) {
      return new Wanted.Scalar(BooleanNode.valueOf(text.charAt(start) == 't'), from(start));
    } else if (take("null")) {
      return new Wanted.Scalar(NullNode.getInstance(), from(start));
    }
    Matcher number = ahead(NUMBER);
    if (number == null) {
      throw expected(peek() == '#' ? "quotes around a marker" : "a JSON value");
    } else if (number.end() - start > MAX_DIGITS) {
      throw mistake("this is over the limit of " + MAX_DIGITS + " digits", start, number.end());
    }
    pos = number.end();
    return new Wanted.Scalar(DecimalNode.valueOf(new BigDecimal(number.group())), from(start));
  }

  private Wanted members(int start, int depth) throws Mistake {
    List<Wanted.Member> members = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    while (goesOn("}", members.isEmpty())) {
      int open = skipSpace();
      if (!take("\"")) {
        throw expected("a key in double quotes");
      }
      Wanted.Text key = string(open, false);
      if (!key.constant().map(keys::add).orElse(true)) {
        throw mistake("this key is given twice", open, pos);
      }
      skipSpace();
      if (!take(":")) {
        throw expected("`:`");
      }
      members.add(new Wanted.Member(key, value(depth + 1)));
    }
    return new Wanted.Members(members, from(start));
  }

  private Wanted items(int start, int depth) throws Mistake {
    List<Wanted> items = new ArrayList<>();
    while (goesOn("]", items.isEmpty())) {
      items.add(value(depth + 1));
    }
    return new Wanted.Items(items, from(start));
  }

  private boolean goesOn(String close, boolean first) throws Mistake {
    skipSpace();
    if (take(close)) {
      return false;
    } else if (first) {
      return true;
    } else if (!take(",")) {
      throw expected("`,` or `" + close + "`");
    }
    int comma = pos - 1;
    if (text.startsWith(close, skipSpace())) {
      throw new Mistake(
          "JSON allows no comma before `" + close + "`", new Span(comma, comma + 1), false, "");
    }
    return true;
  }

  private Wanted stringOrMarker() throws Mistake {
    int start = pos++;
    if (text.startsWith("\\\\#", pos) && typed.test(pos)) {
      pos += 2;
      return string(start, false);
    } else if (peek() != '#' || !typed.test(pos)) {
      return string(start, false);
    }
    Matcher lead = ahead(MARKER);
    Marker marker =
        lead != null && isTyped(pos, lead.end(2)) ? Marker.named(lead.group(2)).orElse(null) : null;
    if (lead == null
        || marker == null
        || (marker == Marker.REGEX
            ? lead.group(3).isEmpty()
            : !text.startsWith("\"", lead.end(2)))) {
      throw noMarker(start);
    }
    pos = lead.end();
    Wanted.Text regex = string(start, true);
    if (marker == Marker.REGEX) {
      Optional<String> problem = HurlRegex.problem(regex.filled(name -> "x"));
      if (problem.isPresent()) {
        throw mistake("this regex is not valid: " + problem.get(), lead.end(), pos - 1);
      }
    }
    return new Wanted.Marked(marker, lead.group(1).length() == 2, regex, from(start));
  }

  private Mistake noMarker(int start) throws Mistake {
    string(start, false);
    int end = start + 1;
    while (end < pos - 1
        && (text.charAt(end) == '#' || Character.isLetterOrDigit(text.charAt(end)))) {
      end++;
    }
    Span span = new Span(start + 1, end);
    String written = span.of(text);
    String hashes = written.startsWith("##") ? "##" : "#";
    List<String> known = Stream.of(Marker.values()).map(it -> hashes + it.word()).toList();
    if (known.contains(written) && isTyped(span.start(), end)) {
      String fault = written.endsWith("regex") ? "needs a space and a regex" : "takes nothing";
      return new Mistake("`" + written + "` " + fault + " after it", span, true, null);
    }
    Optional<String> meant = Spelling.nearest(written, known).filter(it -> !it.equals(written));
    return new Mistake(
        "`" + written + "` is not a marker" + meant.map(Spelling::didYouMean).orElse(""),
        span,
        true,
        meant.orElse(null));
  }

  private boolean isTyped(int start, int end) {
    for (int i = start; i < end; i++) {
      if (!typed.test(i)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Reads on to the closing quote. In a regex, what the author did not type matches only itself.
   */
  private Wanted.Text string(int start, boolean regex) throws Mistake {
    List<String> literals = new ArrayList<>(1);
    List<Wanted.Variable> variables = new ArrayList<>(0);
    StringBuilder literal = new StringBuilder();
    while (!take("\"")) {
      Wanted.Variable variable = variable();
      if (variable != null) {
        literals.add(literal.toString());
        literal.setLength(0);
        variables.add(variable);
      } else if (pos == text.length() || peek() == '\n') {
        throw mistake("this quote is never closed", start, pos);
      } else if (peek() < ' ') {
        throw mistake("a control character must be written as an escape", pos, pos + 1);
      } else if (unresolved && take("$${")) {
        literal.append("${");
      } else if (regex && !typed.test(pos)) {
        literal.append(LinearRegex.literal(String.valueOf(character())));
      } else {
        literal.append(character());
      }
    }
    if (literal.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      throw mistake("this string holds half of a surrogate pair", start, pos);
    }
    literals.add(literal.toString());
    return new Wanted.Text(literals, variables, from(start));
  }

  private char character() throws Mistake {
    int start = pos++;
    if (text.charAt(start) != '\\') {
      return text.charAt(start);
    }
    int known = "\"\\/bfnrt".indexOf(peek());
    if (known >= 0) {
      pos++;
      return "\"\\/\b\f\n\r\t".charAt(known);
    } else if (peek() == 'u'
        && pos + 5 <= text.length()
        && text.substring(pos + 1, pos + 5).chars().allMatch(HexFormat::isHexDigit)) {
      pos += 5;
      return (char) HexFormat.fromHexDigits(text, pos - 4, pos);
    }
    throw new Mistake(
        "this is not a JSON escape; a backslash is written `\\\\`", from(start), false, "\\\\");
  }

  private Wanted.@Nullable Variable variable() {
    int start = pos;
    if (unresolved && text.startsWith("${", pos) && ReferenceEnd.of(text, pos) > 0) {
      pos = ReferenceEnd.of(text, pos) + 1;
      return new Wanted.Variable(from(start).of(text), from(start));
    } else if (!text.startsWith("{{", pos)) {
      return null;
    }
    Matcher placeholder = take(PLACEHOLDER);
    return placeholder == null ? null : new Wanted.Variable(placeholder.group(1), from(start));
  }

  private Span from(int start) {
    return new Span(start, pos);
  }

  private Mistake expected(String what) {
    int end = text.stripTrailing().length();
    return pos < end
        ? mistake("expected " + what, pos, text.offsetByCodePoints(pos, 1))
        : mistake("expected " + what + ", but the document ends", Math.max(0, end - 1), end);
  }

  private static Mistake mistake(String message, int start, int end) {
    return new Mistake(message, new Span(start, end), false, null);
  }
}
