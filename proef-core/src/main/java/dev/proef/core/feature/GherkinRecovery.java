package dev.proef.core.feature;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.feature.FeatureLines.Kind;
import dev.proef.core.feature.KeywordTypos.Slip;
import dev.proef.core.text.Location;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import io.cucumber.messages.types.GherkinDocument;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gets a document from a parser that gives none after an error. Each round reports the first error
 * and mends the draft into what its author probably meant, so that what follows reads as usual.
 */
final class GherkinRecovery {
  private static final int MOST_ERRORS = 50;

  /** Fewer rounds are spent on a huge file. */
  private static final int MOST_CHARACTERS_READ = 16_000_000;

  private final FeatureLines lines;
  private final PatchedText draft;
  private final Dialect dialect;
  private final List<Diagnostic> diagnostics;
  private final BitSet damaged = new BitSet();
  private final List<IrregularLine> irregular = new ArrayList<>();
  private final BitSet mended = new BitSet();
  private final Map<Integer, Integer> unclosed = new HashMap<>();

  GherkinRecovery(FeatureLines lines, PatchedText draft, List<Diagnostic> diagnostics) {
    this.lines = lines;
    this.draft = draft;
    this.dialect = lines.dialect();
    this.diagnostics = diagnostics;
  }

  Optional<GherkinDocument> read() {
    checkLanguage();
    int rounds = rounds(lines.plain());
    PatchedText.Reading reading = draft.read();
    if (reading.document() == null && closeDocString()) {
      reading = draft.read();
    }
    for (int round = 0; reading.document() == null && round < rounds; round++) {
      mark(IrregularLine.Cause.MENDED, reading.line());
      mend(reading.line(), reading.error());
      reading = draft.read();
    }
    if (reading.document() == null) {
      mark(IrregularLine.Cause.GIVEN_UP, reading.line());
      giveUpFrom(Math.min(reading.line(), lines.count() - 1));
      reading = draft.read();
    }
    damaged.stream()
        .filter(line -> line < lines.count())
        .forEach(line -> mark(IrregularLine.Cause.DAMAGED, line));
    return Optional.ofNullable(reading.document());
  }

  /** How many mistakes are mended in a text. */
  static int rounds(String text) {
    return Math.max(2, Math.min(MOST_ERRORS, MOST_CHARACTERS_READ / text.length()));
  }

  /** Those that {@link #read} left. */
  List<IrregularLine> irregular() {
    return List.copyOf(irregular);
  }

  private void mark(IrregularLine.Cause cause, int line) {
    irregular.add(new IrregularLine(cause, lines.source().offset(line, 0)));
  }

  /** Whether an error touches any line from {@code first} to {@code last}. */
  boolean isDamaged(int first, int last) {
    int next = damaged.nextSetBit(first);
    return next >= 0 && next <= last;
  }

  /** The line before which a docstring that lacks its closing delimiter was ended. */
  Optional<Integer> forcedEnd(int opener) {
    return Optional.ofNullable(unclosed.get(opener));
  }

  private void checkLanguage() {
    Optional<Name> declared = lines.language();
    String line = "# language: " + dialect.language();
    if (declared.isPresent() && !declared.get().text().equals(dialect.language())) {
      Name code = declared.get();
      boolean guessed = !dialect.equals(Dialect.ENGLISH);
      diagnostics.add(
          error(code.span(), "Gherkin has no language `" + code.text() + "`")
              .suggesting(
                  code.text(), guessed ? List.of(dialect.language()) : Dialect.languages()));
      draft.replace(lines.source().line(code.span().start()), guessed ? line : "#");
    } else if (declared.isEmpty() && !dialect.equals(Dialect.ENGLISH)) {
      Location top = lines.source().at(Span.at(lines.source().contentStart()));
      diagnostics.add(
          error(lines.span(lines.next(-1)), "this feature is not in English, and names no language")
              .withHelp("put `" + line + "` on the first line")
              .withFix(new Fix("Add `" + line + "`", List.of(new Fix.Edit(top, line + "\n")))));
      draft.insertBefore(0, line);
    }
  }

  /**
   * A missing delimiter pairs every later one wrongly, so the parser complains far from the cause.
   * The culprit is the first docstring that swallows a keyword line left of its own margin.
   */
  private boolean closeDocString() {
    int culprit = -1;
    int end = -1;
    for (int line = 0; line < lines.count(); line++) {
      if (lines.kind(line) != Kind.DELIMITER) {
        continue;
      }
      Kind above = lines.kind(lines.previous(line));
      int closer = lines.closer(line);
      if (culprit < 0 && (above == Kind.STEP || above == Kind.ROW)) {
        end = lines.outdentedAfter(line, closer);
        culprit = end < closer || closer == lines.count() ? line : -1;
      }
      if (culprit >= 0 && closer == lines.count()) {
        String delimiter = lines.text(culprit).substring(0, 3);
        int start = lines.span(culprit).start();
        diagnostics.add(
            error(new Span(start, start + 3), "this docstring is never closed")
                .withHelp("end it with " + delimiter + " on a line of its own"));
        draft.closeBefore(end, delimiter);
        unclosed.put(culprit, end);
        damaged.set(culprit);
        return true;
      }
      line = closer;
    }
    return false;
  }

  private void mend(int line, String error) {
    int above = previousKept(line);
    Kind kind = lines.kind(line);
    if (error.contains("inconsistent cell count")) {
      evenOutTable(line);
    } else if (error.contains("tag may not contain whitespace")) {
      mendTags(line);
    } else if (unclosed.containsValue(line)
        && (line == lines.count() || !error.contains("#StepLine"))) {
      // The opening quotes were description and no docstring, so the parser refuses the closing
      // delimiter that we added. Take it out again.
      draft.reopen(line);
      unclosed.clear();
    } else if (error.contains("#DocStringSeparator, #Other")) {
      closeLastDocString();
    } else if (mended.get(line)) {
      // This line was repaired once and still fails. Its error is reported already, so drop it.
      draft.drop(line);
    } else if (lines.kind(above) == Kind.TAGS
        && !draft.isReplaced(above)
        && !takesTags(line, error)) {
      dropTags(above);
    } else if (line < lines.count() && error.contains("#FeatureLine")) {
      mendOpening(line);
    } else if (line < lines.count()) {
      mendLine(line, kind, error.contains("#StepLine"));
    } else {
      dropLanguage();
    }
    mended.set(line, !draft.isDropped(above) && (draft.isReplaced(line) || damaged.get(line)));
  }

  /** Whether the tags above a refused line are in order, so that the line itself is at fault. */
  private boolean takesTags(int line, String error) {
    Kind kind = lines.kind(line);
    return kind == Kind.OTHER
        || kind == Kind.FEATURE
        || kind == Kind.EXAMPLES
        || (kind == Kind.SCENARIO && error.contains("#FeatureLine"));
  }

  private void dropTags(int last) {
    diagnostics.add(
        error(lines.span(last), "these tags belong to nothing")
            .withHelp("tags go directly above a feature, rule, scenario or examples"));
    for (int line = last; lines.kind(line) == Kind.TAGS; line = lines.previous(line)) {
      draft.drop(line);
    }
  }

  private void mendTags(int line) {
    String text = lines.text(line);
    int word = 0;
    while (word < text.length() && (text.charAt(word) == '@' || text.charAt(word) == ' ')) {
      int space = text.indexOf(' ', word);
      word = space < 0 ? text.length() : space + 1;
    }
    Span stray = new Span(lines.span(line).start() + word, lines.span(line).end());
    int colon = text.indexOf(':', word);
    String keyword = colon < 0 ? "" : text.substring(word, colon);
    if (lines.blockOf(keyword) == Kind.OTHER) {
      diagnostics.add(
          error(stray, "a tag cannot hold a space").withHelp("start each tag with its own `@`"));
      draft.drop(line);
      int tagged = lines.next(line);
      while (lines.kind(tagged) == Kind.TAGS) {
        tagged = lines.next(tagged);
      }
      damaged.set(tagged);
    } else {
      Location before = lines.source().at(Span.at(stray.start()));
      String lineBreak = "\n" + " ".repeat(lines.indent(line));
      diagnostics.add(
          error(stray, "tags need a line of their own, above `" + keyword + ":`")
              .withFix(new Fix("Break the line", List.of(new Fix.Edit(before, lineBreak)))));
      rewrite(line, keyword + ":");
    }
  }

  /** The tree takes its cells from the source, and reports the rows that differ. */
  private void evenOutTable(int row) {
    for (int line = row; isInTable(line); line = lines.previous(line)) {
      draft.replace(line, draft.isDropped(line) ? "" : "||");
    }
    for (int line = row; isInTable(line); line = lines.next(line)) {
      draft.replace(line, draft.isDropped(line) ? "" : "||");
    }
  }

  private boolean isInTable(int line) {
    return lines.kind(line) == Kind.ROW || draft.isDropped(line);
  }

  /** For an open docstring that follows a mended line, and so escaped {@link #closeDocString}. */
  private void closeLastDocString() {
    int opener = lines.count() - 1;
    while (opener > 0 && (lines.kind(opener) != Kind.DELIMITER || draft.isDropped(opener))) {
      opener--;
    }
    diagnostics.add(error(lines.span(opener), "this docstring is never closed"));
    dropLines(opener, lines.count() - 1);
  }

  /** A file may hold nothing but comments, unless one of them promises a feature. */
  private void dropLanguage() {
    for (Name code : lines.language().stream().toList()) {
      if (diagnostics.isEmpty()) {
        diagnostics.add(
            error(code.span(), "no `" + dialect.feature().get(0) + ":` follows this language"));
      }
      draft.replace(lines.source().line(code.span().start()), "#");
    }
  }

  private void mendOpening(int line) {
    String feature = dialect.feature().get(0) + ":";
    int real = line;
    while (real < lines.count() && lines.kind(real) != Kind.FEATURE) {
      real++;
    }
    if (real == lines.count()) {
      mark(IrregularLine.Cause.NO_OPENING, line);
    }
    Optional<Slip> slip =
        KeywordTypos.block(lines, line).filter(s -> lines.blockOf(s.keyword()) == Kind.FEATURE);
    if (real < lines.count()) {
      diagnostics.add(
          error(lines.span(line), "only tags and comments may come before `" + feature + "`")
              .withHelp("start a comment with `#`"));
      dropLines(line, real - 1);
    } else if (slip.isPresent()) {
      diagnostics.add(mistyped(slip.get()));
      rewrite(line, feature);
    } else {
      diagnostics.add(
          error(lines.span(line), "a feature file starts with `" + feature + "` and a name"));
      draft.insertBefore(line, feature);
      damaged.set(line);
    }
  }

  private void mendLine(int line, Kind kind, boolean takesStep) {
    String scenario = dialect.scenario().get(0) + ":";
    Span span = lines.span(line);
    switch (kind) {
      case FEATURE -> {
        diagnostics.add(
            error(span, "a file holds one feature").withHelp("move this one to its own file"));
        rewrite(line, dialect.rule().get(0) + ":");
      }
      case BACKGROUND -> {
        diagnostics.add(error(span, "a feature or rule has one background, above its scenarios"));
        draft.drop(line);
        draft.insertBefore(line, scenario);
        damaged.set(line);
      }
      case STEP, EXAMPLES -> {
        diagnostics.add(
            error(
                span,
                kind == Kind.STEP
                    ? "a step cannot follow examples"
                    : "these examples follow no scenario"));
        draft.insertBefore(line, scenario);
        damaged.set(line);
      }
      case DELIMITER -> {
        diagnostics.add(error(span, "a docstring goes under a step, and a step takes only one"));
        Optional<Integer> forced = forcedEnd(line);
        dropLines(line, forced.map(end -> end - 1).orElseGet(() -> lines.closer(line)));
        forced.ifPresent(draft::reopen);
      }
      case ROW -> {
        diagnostics.add(error(span, "a table goes under a step, and a step takes only one"));
        dropLines(line, lastOfKind(line));
      }
      default -> mendUnknown(line, takesStep);
    }
  }

  private void mendUnknown(int line, boolean takesStep) {
    int above = previousKept(line);
    int below = lines.next(line);
    Optional<Slip> block = KeywordTypos.block(lines, line);
    Optional<Slip> slip = block.or(() -> KeywordTypos.step(lines, line));
    Diagnostic unknown =
        error(lines.span(line), "this line is not a step, a table row or the start of a block")
            .withHelp(
                "start a step with a keyword such as `"
                    + dialect.firstStepKeyword().strip()
                    + "`, and a comment with `#`");
    boolean underUnknown = lines.kind(above) == Kind.OTHER && damaged.get(above);
    if (slip.isPresent() || !underUnknown) {
      diagnostics.add(slip.map(this::mistyped).orElse(unknown));
    }
    boolean opensBlock =
        lines.kind(above) == Kind.TAGS
            || (lines.kind(below) == Kind.STEP
                && (!takesStep || lines.indent(below) > lines.indent(line)));
    boolean inTable =
        lines.kind(above) == Kind.ROW
            && (lines.kind(below) == Kind.ROW || lines.text(line).contains("|"));
    if (block.isPresent()) {
      rewrite(line, block.get().repair());
    } else if (opensBlock && !(takesStep && slip.isPresent())) {
      rewrite(line, dialect.scenario().get(0) + ":");
    } else if (takesStep && (slip.isPresent() || !inTable)) {
      // A stand-in step keeps any table or docstring below from joining the step above.
      rewrite(line, dialect.firstStepKeyword() + "?");
      for (int next = below; slip.isEmpty() && isStray(next); next = lines.next(next)) {
        draft.drop(next);
      }
    } else {
      dropLines(line, line);
    }
  }

  private boolean isStray(int line) {
    return lines.kind(line) == Kind.OTHER
        && KeywordTypos.block(lines, line).isEmpty()
        && KeywordTypos.step(lines, line).isEmpty();
  }

  private void giveUpFrom(int line) {
    diagnostics.add(
        error(lines.span(line), "too many mistakes: the file is not read from here on"));
    int first = line;
    while (lines.kind(lines.previous(first)) == Kind.TAGS) {
      first = lines.previous(first);
    }
    dropLines(first, lines.count());
  }

  private Diagnostic mistyped(Slip slip) {
    String written = slip.span().of(lines.source().text());
    return written.equals(slip.repair())
        ? error(slip.span(), "no sentence follows `" + written + "`")
        : slip.report(Code.FEATURE_PARSE, lines.source(), "`" + written + "` is not a keyword");
  }

  private void rewrite(int line, String text) {
    draft.replace(line, text);
    damaged.set(line);
  }

  /** Drops lines, which leaves what stands above them incomplete. */
  private void dropLines(int first, int last) {
    int above = previousKept(first);
    if (above >= 0) {
      damaged.set(above);
    }
    for (int line = first; line <= last; line++) {
      draft.drop(line);
    }
  }

  private int lastOfKind(int line) {
    int last = line;
    while (lines.kind(lines.next(last)) == lines.kind(line)) {
      last = lines.next(last);
    }
    return last;
  }

  private int previousKept(int line) {
    int above = lines.previous(line);
    while (draft.isDropped(above)) {
      above = lines.previous(above);
    }
    return above;
  }

  private Diagnostic error(Span span, String message) {
    return Code.FEATURE_PARSE.at(lines.source().at(span), message);
  }
}
