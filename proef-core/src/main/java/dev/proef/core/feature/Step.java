package dev.proef.core.feature;

import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A step, either as written or filled in from an Examples row. Its spans always name the written
 * step. Steps compare by identity.
 */
public final class Step {
  // Offsets, not spans or text: a large suite keeps tens of thousands of steps.
  private final Source source;
  private final int start;
  private final int keywordEnd;
  private final int sentenceStart;
  private final int end;
  private final List<Row> table;
  private final @Nullable DocString docString;
  private final boolean intact;
  private final @Nullable Filled filled;

  private record Filled(Step written, MappedText sentence) {}

  Step(
      Source source,
      Span keyword,
      Span sentence,
      List<Row> table,
      @Nullable DocString docString,
      boolean intact) {
    this(source, keyword, sentence, table, docString, intact, null);
  }

  private Step(
      Source source,
      Span keyword,
      Span sentence,
      List<Row> table,
      @Nullable DocString docString,
      boolean intact,
      @Nullable Filled filled) {
    this.source = source;
    this.start = keyword.start();
    this.keywordEnd = keyword.end();
    this.sentenceStart = sentence.start();
    this.end = sentence.end();
    this.table = List.copyOf(table);
    this.docString = docString;
    this.intact = intact;
    this.filled = filled;
  }

  /**
   * A line that stands where a sentence would in reports, such as a request line of a .hurl file.
   */
  public static Step ofLine(Source source, Span line) {
    return new Step(source, new Span(line.start(), line.start()), line, List.of(), null, true);
  }

  /** This step with each of its texts passed through {@code fill}. */
  Step filled(UnaryOperator<MappedText> fill) {
    List<Row> rows = new ArrayList<>(table.size());
    for (Row row : table) {
      rows.add(
          new Row(
              row.span(),
              row.cells().stream().map(c -> new Cell(c.span(), fill.apply(c.value()))).toList()));
    }
    DocString doc =
        docString == null
            ? null
            : new DocString(docString.span(), docString.mediaType(), fill.apply(docString.text()));
    Filled sentence = new Filled(this, fill.apply(sentence()));
    return new Step(source, keywordSpan(), sentenceSpan(), rows, doc, intact, sentence);
  }

  /** This written step at its place in another text. */
  Step shifted(NodeShift shift) {
    int by = shift.distance();
    DocString doc =
        docString == null || by == 0
            ? docString
            : new DocString(
                docString.span().shift(by), docString.mediaType(), docString.text().shift(by));
    return new Step(
        shift.source(),
        new Span(start + by, keywordEnd + by),
        new Span(sentenceStart + by, end + by),
        shift.rows(table),
        doc,
        intact);
  }

  /** False when a feature error lies in its table or docstring. */
  boolean isIntact() {
    return intact;
  }

  /** The step of the tree that this one was filled in from, or else itself. */
  public Step written() {
    return filled == null ? this : filled.written;
  }

  /** The keyword without the space after it, such as {@code Given}. */
  public String keyword() {
    return source.text().substring(start, keywordEnd);
  }

  public Span keywordSpan() {
    return new Span(start, keywordEnd);
  }

  /** The sentence after the keyword. */
  public MappedText sentence() {
    return filled == null ? source.slice(sentenceSpan()) : filled.sentence;
  }

  /** {@link #sentence()} as plain text. */
  public String text() {
    return filled == null ? source.text().substring(sentenceStart, end) : filled.sentence.text();
  }

  public Span sentenceSpan() {
    return new Span(sentenceStart, end);
  }

  /** Keyword and sentence. */
  public Span span() {
    return new Span(start, end);
  }

  public Location location() {
    return source.at(span());
  }

  /** Keyword, sentence, table and docstring. */
  public Span fullSpan() {
    Span span = table.isEmpty() ? span() : span().union(table.get(table.size() - 1).span());
    return docString == null ? span : span.union(docString.span());
  }

  /** Counts from 1, as reports do. */
  public int line() {
    return source.line(start) + 1;
  }

  /** The data table; empty when there is none. */
  public List<Row> table() {
    return table;
  }

  public Optional<DocString> docString() {
    return Optional.ofNullable(docString);
  }

  /** Every text that an outline fills in: sentence, cells and docstring. */
  public List<MappedText> texts() {
    List<MappedText> texts = new ArrayList<>();
    texts.add(sentence());
    table.forEach(row -> row.cells().forEach(cell -> texts.add(cell.value())));
    docString().ifPresent(doc -> texts.add(doc.text()));
    return texts;
  }

  @Override
  public String toString() {
    return keyword() + " " + text();
  }
}
