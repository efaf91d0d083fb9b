package dev.proef.runner.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a {@code .env} file: {@code NAME=value} lines, comments, an optional {@code export}, and
 * quoted values that may span lines. Nothing in a value is expanded.
 */
public final class EnvFile {
  private static final Pattern BLANK = Pattern.compile("[ \\t]*+(?:#[^\\n]*+)?(?:\\n|\\z)");
  private static final Pattern NAME =
      Pattern.compile("[ \\t]*+(?:export[ \\t]++)?([^\\s=#'\"]++)[ \\t]*+=");
  private static final Pattern COMMENT = Pattern.compile("[ \\t]#");

  private final String file;
  private final String text;
  private int offset;

  private EnvFile(String file, String text) {
    this.file = file;
    this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    this.offset = text.startsWith("\uFEFF") ? 1 : 0;
  }

  /**
   * The file's variables; of two with one name the later wins.
   *
   * @throws ProefException naming the file and line, but never a value
   */
  public static Map<String, String> read(Path path) {
    try {
      return parse(path.toString(), Files.readString(path));
    } catch (IOException e) {
      throw ProefException.unreadable(path, e);
    }
  }

  static Map<String, String> parse(String file, String text) {
    return new EnvFile(file, text).variables();
  }

  private Map<String, String> variables() {
    Map<String, String> variables = new LinkedHashMap<>();
    while (offset < text.length()) {
      if (take(BLANK).isEmpty()) {
        String name = take(NAME).orElseThrow(() -> mistake("expected NAME=value")).group(1);
        variables.put(name, value());
      }
    }
    return variables;
  }

  private String value() {
    int lineEnd = text.indexOf('\n', offset);
    String rest = text.substring(offset, lineEnd < 0 ? text.length() : lineEnd);
    String trimmed = rest.stripLeading();
    if (trimmed.startsWith("\"") || trimmed.startsWith("'")) {
      offset += rest.length() - trimmed.length();
      return quoted();
    }
    offset += rest.length();
    return COMMENT.split(rest, 2)[0].strip();
  }

  private String quoted() {
    char quote = text.charAt(offset);
    StringBuilder value = new StringBuilder();
    for (int i = offset + 1; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == quote) {
        offset = i + 1;
        if (take(BLANK).isEmpty()) {
          throw mistake("there is text after the closing quote");
        }
        return value.toString();
      }
      boolean escapes = quote == '"' && c == '\\' && i + 1 < text.length();
      int escape = escapes ? "nrt\"\\$".indexOf(text.charAt(i + 1)) : -1;
      if (escape >= 0) {
        i++;
      }
      value.append(escape >= 0 ? "\n\r\t\"\\$".charAt(escape) : c);
    }
    throw mistake("this quote is never closed");
  }

  private Optional<Matcher> take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(offset, text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    offset = matcher.end();
    return Optional.of(matcher);
  }

  private ProefException mistake(String message) {
    long line = text.chars().limit(offset).filter(c -> c == '\n').count() + 1;
    return ProefException.user(file + ":" + line + ": " + message);
  }
}
