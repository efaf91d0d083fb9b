package dev.proef.core.lower;

import dev.proef.core.gen.Datum;
import dev.proef.core.text.JsonString;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How text is written in each of Hurl's syntaxes, so that Hurl reads back just that text. Only what
 * must be escaped is.
 */
public enum Escapes {
  /** The inside of a string in double quotes. */
  QUOTED,
  BACKTICKS,
  /** An unquoted value, which loses its outer spaces and ends at a comment. */
  LINE,
  /** The name of a header or parameter. */
  KEY,
  FILE_NAME,
  /** A regex that matches the text. */
  REGEX,
  /** The inside of a JSON string, in a body or between fences. */
  JSON,
  /** A whole JSON value. Only inside its strings can a brace follow another. */
  JSON_VALUE,
  XML_TEXT,
  XML_ATTRIBUTE,
  XML_CDATA;

  /** Stands for a neighbour that is not known, and so may be anything. */
  static final char UNKNOWN = '\uFFFF';

  /** Gives what to write for the code point at an index, or null to keep it. */
  interface Rule {
    @Nullable String at(int index, int c);
  }

  /** Text that fills its string alone. */
  public String of(String text) {
    return of(MappedText.generated(text), "\"", '"', true).text();
  }

  /**
   * @param before the last few characters written
   * @param after the character that will follow
   * @param legible whether characters that would not show are escaped too
   */
  MappedText of(MappedText value, String before, char after, boolean legible) {
    String text = value.text();
    if (isPlain(text)) {
      return value;
    }
    char last = before.isEmpty() ? UNKNOWN : before.charAt(before.length() - 1);
    return each(
        value,
        (i, c) -> {
          char previous = i == 0 ? last : text.charAt(i - 1);
          char next = i + 1 == text.length() ? after : text.charAt(i + 1);
          boolean escaped =
              isSpecial(c, previous, next, i == 0, i + 1 == text.length())
                  || (legible && !Datum.shows(c))
                  // In a multipart form, this would name a file to upload.
                  || (this == LINE
                      && c == ','
                      && i <= 4
                      && (before + text.substring(0, i)).endsWith("file"));
          return escaped ? escape(c) : null;
        });
  }

  /** Settles most texts at a glance. */
  private boolean isPlain(String text) {
    boolean spaces = this != KEY && this != FILE_NAME && this != REGEX;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!isAlphanumeric(c) && !(c == ' ' && spaces && i > 0 && i + 1 < text.length())) {
        return false;
      }
    }
    return true;
  }

  private boolean isSpecial(int c, char previous, char next, boolean first, boolean last) {
    boolean doubled = previous == c || next == c || next == UNKNOWN;
    if (c == '{' && doubled && this != JSON_VALUE) {
      return true;
    }
    boolean control = c < ' ' || c == 0x7F;
    boolean fence = c == '`' && ((previous == c && next == c) || next == UNKNOWN);
    return switch (this) {
      case QUOTED -> control || c == '"' || c == '\\';
      case BACKTICKS -> control || c == '`' || c == '\\';
      case LINE ->
          control
              || c == '#'
              || c == '\\'
              || (c == ' ' && first && " \t:=".indexOf(previous) >= 0)
              || (c == ' ' && last && (" \t\r\n#".indexOf(next) >= 0 || next == UNKNOWN));
      case KEY ->
          !(isAlphanumeric(c) || "-_.]@$".indexOf(c) >= 0 || (c == '[' && !first))
              && !(c >= 0x80 && Character.isLetter(c));
      case FILE_NAME -> control || "#;{} \\".indexOf(c) >= 0;
      case REGEX -> !isAlphanumeric(c) && c != '_' && c != '-';
      case JSON -> c < ' ' || c == '"' || c == '\\' || fence;
      case JSON_VALUE -> fence || (c == '{' && (previous == c || next == c));
      case XML_TEXT ->
          c == '<' || c == '&' || c == '\r' || fence || (c == '>' && "]-".indexOf(previous) >= 0);
      case XML_ATTRIBUTE -> c < ' ' || "<&\"'".indexOf(c) >= 0 || fence;
      case XML_CDATA -> c == '\r' || fence || (c == '>' && previous == ']') || (c == ']' && last);
    };
  }

  private String escape(int c) {
    String hex = Integer.toHexString(c);
    return switch (this) {
      case QUOTED, BACKTICKS, LINE -> {
        int known = "\\\"#`\n\r\t".indexOf(c);
        yield known < 0 ? "\\u{" + hex + "}" : "\\" + "\\\"#`nrt".charAt(known);
      }
      case KEY -> "\\u{" + hex + "}";
      case FILE_NAME -> c == ' ' ? "\\ " : "\\u{" + hex + "}";
      case REGEX -> "\\x{" + hex + "}";
      case JSON, JSON_VALUE -> {
        String text = Character.toString(c);
        if (c < ' ' || c == '"' || c == '\\') {
          yield JsonString.escaped(text);
        }
        StringBuilder units = new StringBuilder();
        text.chars().forEach(unit -> units.append("\\u%04x".formatted(unit)));
        yield units.toString();
      }
      case XML_TEXT, XML_ATTRIBUTE -> c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&#x" + hex + ";";
      case XML_CDATA -> "]]>&#x" + hex + ";<![CDATA[";
    };
  }

  /** A text with some characters replaced. All still say where they were written. */
  static MappedText each(MappedText value, Rule rule) {
    String text = value.text();
    MappedText.Builder out = null;
    int copied = 0;
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      int end = i + Character.charCount(c);
      String other = rule.at(i, c);
      if (other != null) {
        out = out == null ? new MappedText.Builder() : out;
        out.append(value, copied, i).append(instead(other, value, new Span(i, end)));
        copied = end;
      }
      i = end;
    }
    return out == null ? value : out.append(value, copied, text.length()).build();
  }

  /**
   * Appends a body as a string between backticks, which sends the same bytes.
   *
   * @param placeholders what to write, unescaped, for each that stands in the body, in order
   */
  static void betweenBackticks(
      MappedText text, Span body, Map<Span, MappedText> placeholders, MappedText.Builder out) {
    out.append("`");
    int copied = body.start();
    for (Map.Entry<Span, MappedText> read : placeholders.entrySet()) {
      out.append(BACKTICKS.of(text.slice(copied, read.getKey().start()), "}", '{', false));
      out.append(read.getValue());
      copied = read.getKey().end();
    }
    out.append(BACKTICKS.of(text.slice(copied, body.end()), "}", '`', false)).append("`");
  }

  /** Text that stands for a part of another. */
  public static MappedText instead(String text, MappedText source, Span part) {
    return source
        .locate(part)
        .map(cause -> MappedText.replaced(text, cause))
        .orElseGet(() -> MappedText.generated(text));
  }

  static MappedText instead(String text, MappedText source) {
    return text.equals(source.text())
        ? source
        : instead(text, source, new Span(0, source.length()));
  }

  static boolean isAlphanumeric(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  }
}
