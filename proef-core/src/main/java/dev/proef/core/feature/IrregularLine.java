package dev.proef.core.feature;

import dev.proef.core.feature.FeatureLines.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A line that did not read plainly, so that its reading may depend on text far from it.
 *
 * @param offset where the line starts
 */
record IrregularLine(Cause cause, int offset) {
  enum Cause {
    /** An error touches it. */
    DAMAGED,
    /** One round of recovery was spent on it. */
    MENDED,
    /** Recovery opened the feature here, having found no {@code Feature:} line anywhere. */
    NO_OPENING,
    /** Nothing is read from here on. */
    GIVEN_UP,
    /** A delimiter that is not the pair of a docstring of plain content. */
    ODD_QUOTES,
    /** A delimiter that nothing closes, not even recovery. */
    OPEN_QUOTES
  }

  private static final Set<Kind> STRUCTURE =
      EnumSet.of(Kind.DELIMITER, Kind.RULE, Kind.BACKGROUND, Kind.SCENARIO, Kind.EXAMPLES);

  IrregularLine shift(int distance) {
    return new IrregularLine(cause, offset + distance);
  }

  /**
   * The delimiters that are irregular. Only an edit needs them, so a first reading leaves them out.
   */
  static List<IrregularLine> ofQuotes(FeatureTree tree) {
    FeatureLines lines = new FeatureLines(tree.source());
    Set<Integer> closed = new HashSet<>();
    boolean forced = false;
    for (Step step : tree.steps()) {
      for (DocString doc : step.docString().stream().toList()) {
        int opener = tree.source().line(doc.span().start());
        if (lines.closer(opener) == tree.source().line(doc.span().end())) {
          closed.add(opener);
        } else {
          forced = true;
        }
      }
    }
    List<IrregularLine> irregular = new ArrayList<>();
    int paired = -1;
    for (int line = 0; line < lines.count(); line++) {
      if (!lines.isDelimiter(line)) {
        continue;
      }
      int offset = tree.source().offset(line, 0);
      int closer = lines.closer(line);
      boolean opens = line > paired;
      paired = opens ? closer : paired;
      if (opens && closer == lines.count() && !forced) {
        irregular.add(new IrregularLine(Cause.OPEN_QUOTES, offset));
      }
      if (opens && closed.contains(line) && isPlain(lines, line, closer)) {
        line = closer;
      } else {
        irregular.add(new IrregularLine(Cause.ODD_QUOTES, offset));
      }
    }
    return irregular;
  }

  /** Whether a docstring would be no valid Gherkin if a stray delimiter turned it inside out. */
  private static boolean isPlain(FeatureLines lines, int opener, int closer) {
    for (int line = opener + 1; line < closer; line++) {
      if (STRUCTURE.contains(lines.kind(line))) {
        return false;
      }
    }
    return lines.outdentedAfter(opener, closer) == closer;
  }
}
