package dev.proef.core.feature;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.FeatureLines.Kind;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import io.cucumber.messages.types.GherkinDocument;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Reads the tree of a feature file that is within the limits. */
final class FeatureReader {
  static final int MAX_LINES = 200_000;
  static final int MAX_ROWS = 50_000;
  static final int MAX_CELLS = 250_000;
  static final int MAX_TAGS = 250_000;
  static final int MAX_STEP_LENGTH = 1 << 20;

  /** A file of this {@link #weight} is sure to be within the limits on tables and tags. */
  static final int MAX_WEIGHT = Math.min(MAX_CELLS, MAX_TAGS);

  private FeatureReader() {}

  static FeatureTree read(Source source) {
    FeatureLines lines = new FeatureLines(source);
    Optional<Diagnostic> refusal =
        emptiness(lines)
            .or(() -> tooLong(source))
            .or(() -> oversizedTables(lines))
            .or(() -> oversizedLines(lines));
    if (refusal.isPresent()) {
      return new FeatureTree(
          source, lines.dialect(), null, List.of(), List.of(), List.of(refusal.get()), List.of());
    }
    List<Diagnostic> diagnostics = new ArrayList<>();
    PatchedText draft = new PatchedText(lines);
    GherkinRecovery recovery = new GherkinRecovery(lines, draft, diagnostics);
    Optional<GherkinDocument> document = recovery.read();
    TreeBuilder builder = new TreeBuilder(lines, draft, recovery, diagnostics);
    Feature feature =
        document.flatMap(GherkinDocument::getFeature).map(builder::feature).orElse(null);
    List<Span> comments = document.map(read -> comments(lines, draft, read)).orElse(List.of());
    return new FeatureTree(
        source,
        lines.dialect(),
        feature,
        comments,
        List.copyOf(builder.lostSteps()),
        List.copyOf(diagnostics),
        recovery.irregular());
  }

  /** An overestimate of the rows, cells and tags in some whole lines, as a number of cells. */
  static long weight(String text, int start, int end) {
    long weight = 0;
    boolean inRow = false;
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      if (c == '|' || c == '@') {
        weight += c == '|' && !inRow ? MAX_CELLS / MAX_ROWS : 1;
        inRow |= c == '|';
      } else if (c == '\n' || c == '\r') {
        inRow = false;
      }
    }
    return weight;
  }

  private static Optional<Diagnostic> emptiness(FeatureLines lines) {
    return CodePoints.trimmed(lines.plain(), 0, lines.plain().length()).isEmpty()
        ? Optional.of(
            Code.EMPTY_FILE
                .at(lines.source().at(Span.at(0)), "this feature file is empty")
                .withHelp("start it with `Feature:` and a name"))
        : Optional.empty();
  }

  private static Optional<Diagnostic> tooLong(Source source) {
    return source.line(source.text().length() - 1) < MAX_LINES
        ? Optional.empty()
        : Optional.of(
            Code.LIMIT_EXCEEDED
                .at(source.at(Span.at(0)), "this feature has more than " + MAX_LINES + " lines")
                .withHelp("spread its scenarios over several files"));
  }

  /** Counted before parsing, since each cell costs far more memory than its text. */
  private static Optional<Diagnostic> oversizedTables(FeatureLines lines) {
    if (lines.plain().length() <= MAX_ROWS || lines.plain().indexOf('|') < 0) {
      return Optional.empty();
    }
    int rows = 0;
    long cells = 0;
    for (int line = 0; line < lines.count(); line++) {
      if (lines.plain().startsWith("|", lines.span(line).start())) {
        rows++;
        cells += lines.text(line).chars().filter(c -> c == '|').count() - 1;
        if (rows > MAX_ROWS || cells > MAX_CELLS) {
          String limit = rows > MAX_ROWS ? MAX_ROWS + " rows" : MAX_CELLS + " cells";
          int start = lines.span(line).start();
          return Optional.of(
              Code.LIMIT_EXCEEDED
                  .at(
                      lines.source().at(new Span(start, start + 1)),
                      "the tables of this feature have more than " + limit)
                  .withHelp("spread them over several files"));
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Diagnostic> oversizedLines(FeatureLines lines) {
    long tags = 0;
    for (int line = 0; lines.plain().length() > MAX_TAGS && line < lines.count(); line++) {
      Span span = lines.span(line);
      if (lines.plain().startsWith("@", span.start())) {
        tags += lines.text(line).chars().filter(c -> c == '@').count();
      }
      if (tags > MAX_TAGS || (span.length() > MAX_STEP_LENGTH && lines.kind(line) == Kind.STEP)) {
        return Optional.of(
            Code.LIMIT_EXCEEDED.at(
                lines.source().at(new Span(span.start(), span.start() + 1)),
                tags > MAX_TAGS
                    ? "this feature has more than " + MAX_TAGS + " tags"
                    : "this step is longer than " + MAX_STEP_LENGTH + " characters"));
      }
    }
    return Optional.empty();
  }

  private static List<Span> comments(
      FeatureLines lines, PatchedText draft, GherkinDocument document) {
    BitSet found = new BitSet();
    lines.language().ifPresent(code -> found.set(lines.source().line(code.span().start())));
    document.getComments().forEach(comment -> found.set(draft.line(comment.getLocation())));
    return found.stream()
        .filter(line -> lines.kind(line) == Kind.COMMENT)
        .mapToObj(lines::span)
        .toList();
  }
}
