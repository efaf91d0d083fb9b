package dev.proef.core.config;

import dev.proef.core.text.Source;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.tomlj.internal.TomlLexer;
import org.tomlj.internal.antlr.v4.runtime.CharStreams;
import org.tomlj.internal.antlr.v4.runtime.Token;

/**
 * A file as tomlj is given it. That parser takes cubic time over a run of blank or comment lines
 * (four seconds for 800), so each run is cut to its first line.
 */
final class TomlText {
  private final String text;
  private final int[] keptLines;

  TomlText(Source source) {
    String whole = source.text().substring(source.contentStart()).replaceAll("\r(?!\n)", "\n");
    String[] lines = whole.split("\n", -1);
    BitSet empty = emptyLines(whole);
    this.keptLines =
        IntStream.range(0, lines.length)
            .filter(line -> line == 0 || !empty.get(line) || !empty.get(line - 1))
            .toArray();
    this.text = String.join("\n", IntStream.of(keptLines).mapToObj(line -> lines[line]).toList());
  }

  String text() {
    return text;
  }

  /** The file's line, from 0, for one that the parser counts from 1. */
  int line(int parsed) {
    return keptLines[Math.min(parsed, keptLines.length) - 1];
  }

  /** Only the parser's own lexer agrees with it on what is inside a string. */
  private static BitSet emptyLines(String text) {
    TomlLexer lexer = new TomlLexer(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    BitSet empty = new BitSet();
    int lastWritten = 0;
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      if (token.getType() == TomlLexer.NewLine) {
        empty.set(token.getLine() - 1, token.getLine() > lastWritten);
      } else if (token.getType() != TomlLexer.Comment && token.getType() != TomlLexer.WS) {
        lastWritten = lexer.getLine();
      }
    }
    return empty;
  }
}
