package dev.proef.lsp.ide.cursor;

import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.regex.Pattern;

/**
 * As little of a pack as can be parsed alone to understand a cursor, so that the work does not grow
 * with the pack: the macro around it under its {@code macros:} line, or else everything.
 */
record PackExcerpt(String header, Span span) {
  private static final Pattern ALIAS = Pattern.compile("[:,\\[-] *\\*\\w");

  static PackExcerpt around(Source source, int offset) {
    int own = source.line(offset);
    int top = -1;
    int macro = -1;
    int limit = Math.min(indent(source, own), source.column(offset));
    for (int line = own - 1; line >= 0 && limit > 0; line--) {
      if (hasContent(source, line) && indent(source, line) < limit) {
        limit = indent(source, line);
        macro = top;
        top = line;
      }
    }
    PackExcerpt whole = new PackExcerpt("", new Span(0, source.text().length()));
    if (macro < 0 || !source.trimmedLine(top).of(source.text()).startsWith("macros:")) {
      return whole;
    }
    int end = own + 1;
    while (end < source.lineCount()
        && (!hasContent(source, end) || indent(source, end) > indent(source, macro))) {
      end++;
    }
    Span span = new Span(source.offset(macro, 0), source.offset(end, 0));
    return ALIAS.matcher(span.of(source.text())).find()
        ? whole
        : new PackExcerpt("macros:\n", span);
  }

  private static int indent(Source source, int line) {
    Span span = source.lineSpan(line);
    int at = span.start();
    while (at < span.end() && source.text().charAt(at) == ' ') {
      at++;
    }
    return at - span.start();
  }

  private static boolean hasContent(Source source, int line) {
    Span span = source.lineSpan(line);
    int first = span.start() + indent(source, line);
    return first < span.end() && source.text().charAt(first) != '#';
  }
}
