package dev.proef.core.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.proef.core.regex.Re2Translation.Look;
import dev.proef.core.reuse.Compiled;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled regex. Immutable; one search takes time linear in the text. */
public final class LinearRegex {
  /** A class such as {@code \w} takes RE2/J a millisecond or more to compile. */
  private static final Compiled<LinearRegex> COMPILED = new Compiled<>();

  private final Pattern plain;
  private final @Nullable Pattern framed;
  private final Set<Look> looks;
  private final Map<String, Integer> names;

  private LinearRegex(Re2Translation translation, @Nullable Re2Translation forFrames) {
    this.plain = Pattern.compile(translation.re2.toString());
    this.framed = forFrames == null ? null : Pattern.compile(forFrames.re2.toString());
    this.looks = translation.looks;
    this.names = translation.names;
  }

  /** Checks the syntax alone, which is far cheaper than compiling. */
  public static void check(String pattern) throws InvalidRegex {
    Re2Translation.check(pattern);
  }

  /** A regex that matches just this text. */
  public static String literal(String text) {
    StringBuilder regex = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      regex.append(
          c >= 0x80 || Character.isLetterOrDigit(c) ? c : "\\x{" + Integer.toHexString(c) + "}");
    }
    return regex.toString();
  }

  public static LinearRegex compile(String pattern) throws InvalidRegex {
    return COMPILED.of(pattern, LinearRegex::compileAfresh);
  }

  private static LinearRegex compileAfresh(String pattern) throws InvalidRegex {
    Re2Translation translation = Re2Translation.of(pattern, false);
    Set<Look> looks = translation.looks;
    if (looks.containsAll(Set.of(Look.WORD, Look.ASCII_WORD))
        || Stream.of(Look.WORD_SIDE, Look.LINE, Look.CRLF_LINE).filter(looks::contains).count()
            > 1) {
      throw InvalidRegex.overLimit(
          "this mix of word boundaries and multi-line anchors is not supported");
    }
    boolean frames = looks.contains(Look.WORD) || alwaysFramed(looks);
    try {
      return new LinearRegex(translation, frames ? Re2Translation.of(pattern, true) : null);
    } catch (PatternSyntaxException refused) {
      throw InvalidRegex.overLimit("it is not supported: " + refused.getDescription());
    }
  }

  private static boolean alwaysFramed(Set<Look> looks) {
    return looks.contains(Look.WORD_SIDE) || looks.contains(Look.CRLF_LINE);
  }

  public Search search(String text) {
    if (framed != null && (alwaysFramed(looks) || text.chars().anyMatch(c -> c >= 0x80))) {
      return new Search(framed, BoundaryMarks.frame(text, looks), true);
    }
    return new Search(plain, text, false);
  }

  /** The number of a named group, or -1. */
  public int groupNumber(String name) {
    return names.getOrDefault(name, -1);
  }

  /** The matches in one text, from left to right. */
  public static final class Search {
    private final Matcher matcher;
    private final String text;
    private final boolean framed;
    private int previousEnd;
    private int end = -1;

    private Search(Pattern pattern, String text, boolean framed) {
      this.matcher = pattern.matcher(text);
      this.text = text;
      this.framed = framed;
    }

    /** Whether the whole text matches. */
    public boolean matchesAll() {
      return matcher.matches();
    }

    /** Moves to the next match. An empty one that touches the last is passed over. */
    public boolean next() {
      previousEnd = Math.max(end, 0);
      int from = previousEnd;
      while (matcher.find(from)) {
        if (matcher.end() != end && (!framed || BoundaryMarks.isBetween(text, matcher.start()))) {
          end = matcher.end();
          return true;
        }
        if (matcher.start() == text.length()) {
          break;
        }
        from = text.offsetByCodePoints(matcher.start(), 1);
      }
      return false;
    }

    /** The text between the previous match and this one. */
    public String skipped() {
      return unframed(text.substring(previousEnd, matcher.start()));
    }

    /** The text after the last match. */
    public String rest() {
      return unframed(text.substring(Math.max(end, 0)));
    }

    /** Absent if there is no such group, or it took no part in this match. */
    public Optional<String> group(int number) {
      return number < 0 || number > matcher.groupCount()
          ? Optional.empty()
          : Optional.ofNullable(matcher.group(number)).map(this::unframed);
    }

    private String unframed(String part) {
      return framed ? BoundaryMarks.unframe(part) : part;
    }
  }
}
