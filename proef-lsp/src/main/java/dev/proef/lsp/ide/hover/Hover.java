package dev.proef.lsp.ide.hover;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.ConfigTable;
import dev.proef.core.hurl.HurlMarks;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.ConfigCursor;
import dev.proef.lsp.ide.cursor.WrittenHurl;
import dev.proef.lsp.ide.expectation.WrittenMarkers;
import dev.proef.lsp.ide.markdown.Markdown;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Markdown about a span of the file. */
public record Hover(Span span, String markdown) {
  public static Optional<Hover> at(Symbols symbols, Source source, int offset) {
    Snapshot snapshot = symbols.snapshot();
    FileId file = source.id();
    return ReferenceHover.at(snapshot, source, offset)
        .or(() -> VariableHover.at(symbols, source, offset))
        .or(() -> ofMarker(snapshot, source, offset))
        .or(() -> ActorHover.at(symbols, source, offset))
        .or(
            () ->
                WrittenHurl.at(snapshot, file, offset)
                    .flatMap(it -> inHurl(snapshot, it, file, offset)))
        .or(() -> snapshot.feature(file).flatMap(it -> SentenceHover.at(snapshot, it, offset)))
        .or(() -> snapshot.pack(file).flatMap(it -> new PackHover(snapshot, it, offset).find()))
        .or(
            () ->
                file.equals(snapshot.inputs().layout().config())
                    ? inConfig(source, offset)
                    : Optional.empty());
  }

  private static Optional<Hover> inHurl(
      Snapshot snapshot, WrittenHurl hurl, FileId file, int cursor) {
    int offset = hurl.text().offsetOf(file, cursor).orElseThrow();
    return snapshot
        .api()
        .flatMap(api -> ContractHover.at(snapshot, api, hurl.tree(), offset))
        .or(() -> ofKeyword(hurl.tree().marks(), offset))
        .flatMap(it -> it.inFile(hurl.text()));
  }

  /** The same hover, for a span of a derived text, at the place where that is written. */
  Optional<Hover> inFile(MappedText text) {
    return text.locate(span).map(at -> new Hover(at.span(), markdown));
  }

  private static Optional<Hover> ofMarker(Snapshot snapshot, Source source, int offset) {
    if (!source.trimmedLineAt(offset).of(source.text()).contains("#")) {
      return Optional.empty();
    }
    return WrittenMarkers.in(snapshot, source, source.lineAt(offset)).stream()
        .filter(it -> it.span().covers(offset))
        .findFirst()
        .map(it -> help(it.span(), it.span().of(source.text()), it.marker().help(it.optional())));
  }

  /** A line of help on a keyword or function of Hurl. */
  static Optional<Hover> ofKeyword(HurlMarks marks, int offset) {
    return marks.keywords().stream()
        .filter(use -> use.span().covers(offset))
        .findFirst()
        .map(use -> help(use.span(), use.keyword().spelling(), use.keyword().help()));
  }

  static Hover help(Span span, String word, String help) {
    return new Hover(span, Markdown.code(word) + ": " + help);
  }

  private static Optional<Hover> inConfig(Source source, int offset) {
    Span line = source.trimmedLineAt(offset);
    String text = line.of(source.text());
    Span key =
        CodePoints.trimmed(
            source.text(), line.start(), line.start() + Math.max(text.indexOf('='), 0));
    ConfigTable table = ConfigCursor.at(source, offset).map(ConfigCursor::table).orElse(null);
    if (table == null) {
      return Optional.empty();
    }
    Optional<Hover> hover =
        ConfigCursor.header(text).isPresent()
            ? Optional.of(help(line, "[" + table.name() + "]", table.help()))
            : table
                .key(key.of(source.text()))
                .map(it -> help(key, it.name(), it.help() + byDefault(it.fallback())));
    return hover.filter(it -> it.span.covers(offset));
  }

  static String byDefault(@Nullable Object value) {
    return value == null ? "" : " By default " + Markdown.code(value.toString()) + ".";
  }
}
