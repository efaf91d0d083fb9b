package dev.proef.lsp.ide.fix;

import dev.proef.core.diag.Fix;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.stream.Collectors;

/** Whole lines of a file, to cut out or to put in with the file's own line breaks. */
public final class Lines {
  private Lines() {}

  public static String text(Source source, int line) {
    return source.text().substring(start(source, line), source.lineSpan(line).end());
  }

  /** Where a line starts, after any byte order mark. */
  public static int start(Source source, int line) {
    return Math.max(source.contentStart(), source.offset(line, 0));
  }

  /** Each line after a line break and a margin. An empty one gets no margin. */
  public static String below(Source source, String margin, List<String> lines) {
    return lines.stream()
        .map(line -> source.lineBreak() + (line.isEmpty() ? "" : margin + line))
        .collect(Collectors.joining());
  }

  /** Removes some lines, and a blank one beside them where two would meet or one would dangle. */
  public static Fix.Edit remove(Source source, int first, int last, boolean opensItsBlock) {
    boolean blankAbove = first > 0 && text(source, first - 1).isBlank();
    boolean atEnd = source.text().substring(source.lineSpan(last).end()).isBlank();
    boolean blankBelow = !atEnd && text(source, last + 1).isBlank();
    int from = blankAbove && atEnd ? first - 1 : first;
    int to = blankBelow && (blankAbove || opensItsBlock) ? last + 2 : last + 1;
    return new Fix.Edit(source.at(new Span(start(source, from), start(source, to))), "");
  }

  /** Puts lines at the end of a file, after a blank one unless it is empty. */
  public static Fix.Edit append(Source source, List<String> lines) {
    Span content = source.trimmed(new Span(source.contentStart(), source.text().length()));
    String text = below(source, "", lines);
    if (content.isEmpty()) {
      return Fix.Edit.insert(
          source,
          source.contentStart(),
          text.substring(source.lineBreak().length()) + source.lineBreak());
    }
    int end = source.lineAt(content.end()).end();
    return Fix.Edit.insert(
        source,
        end,
        source.lineBreak() + text + (end == source.text().length() ? source.lineBreak() : ""));
  }

  /** The whole text of a new file, with the line breaks of another. */
  public static Fix.Edit create(FileId file, Source like, List<String> lines) {
    return new Fix.Edit(
        new Location(file, Span.at(0)), String.join(like.lineBreak(), lines) + like.lineBreak());
  }
}
