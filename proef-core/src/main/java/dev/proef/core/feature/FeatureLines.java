package dev.proef.core.feature;

import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A feature's lines as Cucumber's parser is shown them: every kind of white space, and a byte order
 * mark, is a plain space, so that a no-break space after {@code Given} loses no step. Offsets are
 * those of the source, from which every text that matters is cut.
 */
final class FeatureLines {
  /** What a line looks like on its own, wherever it stands. */
  enum Kind {
    BLANK,
    COMMENT,
    TAGS,
    FEATURE,
    RULE,
    BACKGROUND,
    SCENARIO,
    EXAMPLES,
    STEP,
    ROW,
    DELIMITER,
    OTHER
  }

  private static final Pattern LANGUAGE = Pattern.compile("# *+language *+: *+([a-zA-Z_-]++)");

  private final Source source;
  private final String plain;
  private final Dialect dialect;
  private final @Nullable Name language;

  FeatureLines(Source source) {
    this.source = source;
    char[] chars = source.text().toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if (c >= ' ' && c <= '~') {
        continue;
      }
      if (c == '\r') {
        chars[i] = i + 1 < chars.length && chars[i + 1] == '\n' ? ' ' : '\n';
      } else if (i < source.contentStart()
          || (c != '\n' && (CodePoints.isSpace(c) || Character.isWhitespace(c)))) {
        chars[i] = ' ';
      }
    }
    this.plain = new String(chars);
    int first = 0;
    Name declared = null;
    for (; first < count() && (span(first).isEmpty() || text(first).startsWith("#")); first++) {
      Matcher matcher = LANGUAGE.matcher(text(first));
      if (declared == null && matcher.matches()) {
        Span code = new Span(matcher.start(1), matcher.end(1));
        declared = new Name(matcher.group(1), code.shift(span(first).start()));
      }
    }
    this.language = declared;
    Optional<Dialect> known = declared == null ? Optional.empty() : Dialect.of(declared.text());
    String opening = firstHeading(first);
    this.dialect = known.orElseGet(() -> guess(opening));
  }

  Source source() {
    return source;
  }

  String plain() {
    return plain;
  }

  /** The declared language; without a known one, that which the {@code Feature:} line is in. */
  Dialect dialect() {
    return dialect;
  }

  /** The code in {@code # language:}. */
  Optional<Name> language() {
    return Optional.ofNullable(language);
  }

  int count() {
    return source.lineCount();
  }

  /** A line without the white space at its ends. */
  Span span(int line) {
    Span whole = source.lineSpan(line);
    return CodePoints.trimmed(plain, whole.start(), whole.end());
  }

  String text(int line) {
    return span(line).of(plain);
  }

  int indent(int line) {
    return span(line).start() - source.lineSpan(line).start();
  }

  /** The text of a span as it was written, trimmed. */
  Name name(int start, int end) {
    Span span = CodePoints.trimmed(plain, start, end);
    return new Name(span.of(source.text()), span);
  }

  /** Beyond either end of the file, a line is blank. */
  Kind kind(int line) {
    String text = line < 0 || line >= count() ? "" : text(line);
    if (text.isEmpty()) {
      return Kind.BLANK;
    }
    if (isDelimiter(text, 0)) {
      return Kind.DELIMITER;
    }
    return switch (text.charAt(0)) {
      case '#' -> Kind.COMMENT;
      case '@' -> Kind.TAGS;
      case '|' -> Kind.ROW;
      default -> {
        int colon = text.indexOf(':');
        Kind block = colon < 0 ? Kind.OTHER : blockOf(text.substring(0, colon));
        yield block == Kind.OTHER && dialect.stepKeywordAt(text, 0).isPresent() ? Kind.STEP : block;
      }
    };
  }

  boolean isDelimiter(int line) {
    return isDelimiter(plain, span(line).start());
  }

  private static boolean isDelimiter(String text, int offset) {
    return text.startsWith("\"\"\"", offset) || text.startsWith("```", offset);
  }

  /** The block that a keyword opens, or else {@code OTHER}. */
  Kind blockOf(String keyword) {
    if (dialect.scenario().contains(keyword) || dialect.outline().contains(keyword)) {
      return Kind.SCENARIO;
    } else if (dialect.examples().contains(keyword)) {
      return Kind.EXAMPLES;
    } else if (dialect.background().contains(keyword)) {
      return Kind.BACKGROUND;
    } else if (dialect.rule().contains(keyword)) {
      return Kind.RULE;
    }
    return dialect.feature().contains(keyword) ? Kind.FEATURE : Kind.OTHER;
  }

  /** The next line that is neither blank nor a comment, or {@link #count()}. */
  int next(int line) {
    int next = line + 1;
    while (next < count() && !hasContent(next)) {
      next++;
    }
    return next;
  }

  /** The previous line that is neither blank nor a comment, or -1. */
  int previous(int line) {
    int previous = line - 1;
    while (previous >= 0 && !hasContent(previous)) {
      previous--;
    }
    return previous;
  }

  /** The line that closes the docstring opened on a line, or {@link #count()}. */
  int closer(int opener) {
    String delimiter = text(opener).substring(0, 3);
    int line = opener + 1;
    while (line < count() && !plain.startsWith(delimiter, span(line).start())) {
      line++;
    }
    return line;
  }

  /** The first line of a docstring that has a keyword left of its margin, or else its closer. */
  int outdentedAfter(int opener, int closer) {
    int margin = Math.max(indent(opener) - 1, indent(previous(opener)));
    Set<Kind> keywords = EnumSet.of(Kind.TAGS, Kind.RULE, Kind.SCENARIO, Kind.EXAMPLES, Kind.STEP);
    int line = opener + 1;
    while (line < closer && !(indent(line) <= margin && keywords.contains(kind(line)))) {
      line++;
    }
    return line;
  }

  private boolean hasContent(int line) {
    Span span = span(line);
    return !span.isEmpty() && plain.charAt(span.start()) != '#';
  }

  private String firstHeading(int from) {
    int line = from;
    while (line < count() && text(line).startsWith("@")) {
      line = next(line);
    }
    return line < count() ? text(line) : "";
  }

  private static Dialect guess(String opening) {
    String keyword = opening.substring(0, Math.max(opening.indexOf(':'), 0));
    if (keyword.isEmpty() || Dialect.ENGLISH.feature().contains(keyword)) {
      return Dialect.ENGLISH;
    }
    return Dialect.languages().stream()
        .flatMap(code -> Dialect.of(code).stream())
        .filter(dialect -> dialect.feature().contains(keyword))
        .findFirst()
        .orElse(Dialect.ENGLISH);
  }
}
