package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.importing.curl.CurlReader;
import dev.proef.core.importing.curl.CurlReader.PastedCurl;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.write.EntryText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a curl command that was pasted where Hurl belongs into a request. */
final class CurlFixes {
  private static final int MAX_LINES = 500;

  /** Group 1 is the indentation, and group 2 a key that stands before the command. */
  private static final Pattern START =
      Pattern.compile("([ \\t]*(?:- +)?)(hurl: +)?(?=(?:\\$ )?curl(?:\\.exe)? )");

  private CurlFixes() {}

  /** It goes by the text, since a pasted command often breaks the YAML around it. */
  static Optional<Fix> convert(Snapshot snapshot, Source source, int cursor) {
    boolean inPack = snapshot.pack(source.id()).isPresent();
    if (!inPack && snapshot.fragmentFile(source.id()).isEmpty()) {
      return Optional.empty();
    }
    int cursorLine = source.line(cursor);
    for (int line = cursorLine; line >= Math.max(0, cursorLine - MAX_LINES); line--) {
      Span span = source.lineSpan(line);
      Matcher start =
          START
              .matcher(source.text())
              .region(Math.max(span.start(), source.contentStart()), span.end());
      if (start.lookingAt()) {
        boolean hasKey = start.group(2) != null;
        return inPack && !hasKey && !isInHurlBlock(source, line)
            ? Optional.empty()
            : replacement(source, start, inPack)
                .filter(it -> source.line(it.location().span().end()) >= cursorLine)
                .map(edit -> new Fix("Convert the curl command to Hurl", List.of(edit)));
      }
    }
    return Optional.empty();
  }

  private static boolean isInHurlBlock(Source source, int line) {
    int indent = source.column(source.trimmedLine(line).start());
    for (int above = line - 1; above >= 0; above--) {
      String text = source.lineSpan(above).of(source.text());
      if (!text.isBlank() && text.length() - text.stripLeading().length() < indent) {
        return text.matches("\\s*(- +)?hurl: *\\|.*");
      }
    }
    return false;
  }

  private static Optional<Fix.Edit> replacement(Source source, Matcher start, boolean inPack) {
    boolean hasKey = start.group(2) != null;
    int width = start.group(1).length();
    String indent = hasKey ? " ".repeat(width + 2) : start.group(1);
    // A quoted body over several lines must not get the block's indentation.
    String text =
        source
            .text()
            .substring(start.end())
            .replaceAll("\n {1," + Math.max(1, width) + "}", width == 0 ? "$0" : "\n");
    Optional<PastedCurl> pasted = CurlReader.pasted(text, text.startsWith("$") ? 2 : 0);
    if (pasted.isEmpty()) {
      return Optional.empty();
    }
    String command = text.substring(0, pasted.get().span().end());
    int lastLine = source.line(start.end()) + (int) command.chars().filter(c -> c == '\n').count();
    // What follows on the last line, such as a pipe, goes too.
    Span replaced = new Span(start.end(), source.lineSpan(lastLine).end());
    ImportedRequest request = pasted.get().request();
    String entry = inPack ? EntryText.of(request, CurlFixes::inPack) : EntryText.plain(request);
    String lines =
        ((hasKey ? "|\n" : "") + entry.stripTrailing()).replace("\n", source.lineBreak() + indent);
    return Optional.of(new Fix.Edit(source.at(replaced), lines));
  }

  private static String inPack(Part part) {
    return switch (part.kind()) {
      case LITERAL -> part.text().replace("${", "$${");
      case SECRET -> "${secret:" + part.text() + "}";
      default -> "${env:" + part.text() + "}";
    };
  }
}
