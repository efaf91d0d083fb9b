package dev.proef.core.importing.curl;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts text into commands and words, as bash would or as cmd and a Windows program would. */
final class ShellCommands {
  private static final Pattern FOR_CMD =
      Pattern.compile("(?m)(?: \\^\\r?$|^\\s*curl(?:\\.exe)? [^'\"]*\\^\")");
  private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)}|([A-Za-z_]\\w*))");
  private static final Pattern CMD_VARIABLE = Pattern.compile("%([A-Za-z_]\\w{2,})%");
  private static final Pattern C_ESCAPE =
      Pattern.compile("\\\\(?:x(\\p{XDigit}{1,2})|u(\\p{XDigit}{1,4})|([0-7]{1,3})|(?s:(.)))");

  /**
   * @param computed whether a word holds something that only running the shell would tell
   */
  record ShellCommand(Span span, List<ImportText> words, boolean computed) {}

  private final Source source;
  private final String text;
  private final List<ImportText> words = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private final StringBuilder literal = new StringBuilder();
  private boolean inWord;
  private boolean computed;
  private int at;

  ShellCommands(String file, String text, int from) {
    this.source = new Source(new FileId(file), text);
    this.text = text;
    this.at = from;
  }

  boolean hasNext() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '#') {
        at = source.lineSpan(source.line(at)).end();
      } else if (Character.isWhitespace(c) || ";&|".indexOf(c) >= 0 || text.startsWith("$ ", at)) {
        at++;
      } else {
        return true;
      }
    }
    return false;
  }

  ShellCommand next() throws UnreadableSource {
    int start = at;
    words.clear();
    computed = false;
    String line = text.substring(at, source.lineSpan(source.line(at)).end());
    if (FOR_CMD.matcher(line).find()) {
      cmd(start);
    } else {
      bash(start);
    }
    endWord();
    int end = start + text.substring(start, at).stripTrailing().length();
    return new ShellCommand(new Span(start, end), List.copyOf(words), computed);
  }

  private void bash(int start) throws UnreadableSource {
    while (at < text.length() && "\n;&|".indexOf(text.charAt(at)) < 0) {
      char c = text.charAt(at);
      if (c == '#' && !inWord) {
        return;
      } else if (Character.isWhitespace(c)) {
        endWord();
        at++;
      } else if (c == '\\') {
        if (!skipBreak(at + 1)) {
          add(text.substring(at + 1, Math.min(at + 2, text.length())));
          at = Math.min(at + 2, text.length());
        }
      } else if (c == '\'') {
        int end = closing('\'', at + 1, false, start);
        add(text.substring(at + 1, end).replace("\r\n", "\n"));
        at = end + 1;
      } else if (text.startsWith("$'", at)) {
        int end = closing('\'', at + 2, true, start);
        add(unescaped(text.substring(at + 2, end)));
        at = end + 1;
      } else if (c == '"') {
        doubleQuoted(closing('"', at + 1, true, start));
      } else {
        computed |= c == '<';
        expandOrAdd();
      }
    }
  }

  private void doubleQuoted(int end) {
    add("");
    at++;
    while (at < end) {
      if (text.charAt(at) == '\\' && skipBreak(at + 1)) {
        continue;
      }
      if (text.charAt(at) == '\\' && "$`\"\\".indexOf(text.charAt(at + 1)) >= 0) {
        add(String.valueOf(text.charAt(at + 1)));
        at += 2;
      } else if (text.startsWith("\r\n", at)) {
        at++;
      } else {
        expandOrAdd();
      }
    }
    at = end + 1;
  }

  private void expandOrAdd() {
    if (text.charAt(at) != '$' || !variable(VARIABLE)) {
      computed |=
          text.startsWith("`", at) || text.startsWith("$(", at) || text.startsWith("${", at);
      add(String.valueOf(text.charAt(at++)));
    }
  }

  private boolean variable(Pattern syntax) {
    Matcher variable = syntax.matcher(text).region(at, text.length());
    if (!variable.lookingAt()) {
      return false;
    }
    add("");
    flush();
    parts.add(new Part(Kind.ENV, variable.group().replaceAll("\\W", "")));
    at = variable.end();
    return true;
  }

  private String unescaped(String quoted) {
    return C_ESCAPE.matcher(quoted).replaceAll(it -> Matcher.quoteReplacement(character(it)));
  }

  private String character(MatchResult escape) {
    if (escape.group(4) != null) {
      int known = "nrtbfv\\'\"".indexOf(escape.group(4));
      return known < 0 ? escape.group() : String.valueOf("\n\r\t\b\f\u000B\\'\"".charAt(known));
    }
    String hex = escape.group(1) == null ? escape.group(2) : escape.group(1);
    int code = hex == null ? Integer.parseInt(escape.group(3), 8) : Integer.parseInt(hex, 16);
    // Such a byte is no character.
    computed |= escape.group(2) == null && code > 127;
    return String.valueOf((char) code);
  }

  /** cmd takes out the carets, and the program then cuts what is left at its quotes. */
  private void cmd(int start) throws UnreadableSource {
    boolean shellQuoted = false;
    boolean quoted = false;
    int backslashes = 0;
    while (at < text.length() && text.charAt(at) != '\n') {
      char c = text.charAt(at);
      if (c == '\r' || (c == '%' && variable(CMD_VARIABLE))) {
        at += c == '\r' ? 1 : 0;
        continue;
      } else if (c == '^' && !shellQuoted) {
        // After a caret and a line break, the next character is taken as it is.
        if (!skipBreak(at + 1)) {
          at++;
        }
        at += text.startsWith("\r\n", at) ? 1 : 0;
        if (at >= text.length()) {
          break;
        }
        c = text.charAt(at);
      } else if (c == '"') {
        shellQuoted = !shellQuoted;
      } else if (!shellQuoted && (c == '&' || c == '|')) {
        break;
      }
      at++;
      if (c == '"') {
        literal.setLength(literal.length() - (backslashes + 1) / 2);
        add(backslashes % 2 == 1 ? "\"" : "");
        quoted ^= backslashes % 2 == 0;
      } else if (!quoted && Character.isWhitespace(c)) {
        endWord();
      } else {
        add(String.valueOf(c));
      }
      backslashes = c == '\\' && !text.startsWith("%", at) ? backslashes + 1 : 0;
    }
    if (quoted) {
      throw unclosed(start);
    }
  }

  private boolean skipBreak(int from) {
    int length = text.startsWith("\r\n", from) ? 2 : text.startsWith("\n", from) ? 1 : 0;
    at = length == 0 ? at : from + length;
    return length > 0;
  }

  private int closing(char quote, int from, boolean escapes, int start) throws UnreadableSource {
    int i = from;
    while (i < text.length() && text.charAt(i) != quote) {
      i += escapes && text.charAt(i) == '\\' ? 2 : 1;
    }
    if (i >= text.length()) {
      throw unclosed(start);
    }
    return i;
  }

  private UnreadableSource unclosed(int start) {
    return new UnreadableSource(lineAt(start), "a quote in this command is never closed");
  }

  SourceLine lineAt(int offset) {
    return new SourceLine(source.id().path(), source.line(offset) + 1);
  }

  private void add(String piece) {
    literal.append(piece);
    inWord = true;
  }

  private void flush() {
    parts.add(new Part(Kind.LITERAL, literal.toString()));
    literal.setLength(0);
  }

  private void endWord() {
    if (inWord) {
      flush();
      words.add(new ImportText(parts));
      parts.clear();
      inWord = false;
    }
  }
}
