package dev.proef.core.feature;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.Lines.Kind;
import dev.proef.core.feature.Slips.Slip;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Warns of a step or scenario that a slip in its keyword has turned into description. */
final class LostKeywords {
  /** English words one edit away from a step keyword, with which prose may well begin. */
  private static final Set<String> WORDS =
      Set.of(
          "the", "they", "them", "than", "thin", "ten", "hen", "an", "any", "add", "aid", "end",
          "ant", "land", "band", "hand", "put", "cut", "out", "bug", "buy", "bus", "bit", "bot",
          "bet", "give", "gives", "giver");

  private LostKeywords() {}

  /** Checks a block's description; only one that {@code takesSteps} can have lost a step. */
  static List<Diagnostic> in(Lines lines, List<Name> description, boolean takesSteps) {
    Source source = lines.source();
    int lastLost = -1;
    for (Name prose : description) {
      int line = source.line(prose.span().start());
      lastLost = isStepOrRow(lines, line) ? line : lastLost;
    }
    List<Diagnostic> warnings = new ArrayList<>();
    boolean opensParagraph = true;
    for (Name prose : description) {
      int line = source.line(prose.span().start());
      opensParagraph |= lines.kind(line - 1) == Kind.BLANK;
      Optional<Slip> slip = block(lines, line, line < lastLost);
      if (slip.isEmpty() && takesSteps) {
        slip = step(lines, line, opensParagraph);
      }
      if (slip.isPresent()) {
        warnings.add(warning(source, slip.get()));
      }
      opensParagraph = slip.isPresent();
    }
    return warnings;
  }

  private static Diagnostic warning(Source source, Slip slip) {
    String written = slip.span().of(source.text());
    return written.equals(slip.repair())
        ? Code.MISTYPED_KEYWORD.at(
            source.at(slip.span()),
            "no sentence follows `" + written + "`, so this line is read as description")
        : slip.report(
            Code.MISTYPED_KEYWORD,
            source,
            "`" + written + "` is not a keyword, so this line is read as description");
  }

  private static Optional<Slip> block(Lines lines, int line, boolean stepsFollow) {
    if (lines.kind(line) != Kind.OTHER) {
      return Optional.empty();
    }
    int next = lines.next(line);
    boolean opens = isStepOrRow(lines, next) && lines.indent(next) > lines.indent(line);
    return Slips.block(lines, line)
        .filter(
            slip -> {
              String written = slip.span().of(lines.plain());
              // `Rules: …` and `Example of …` are prose unless steps or rows come under them.
              return written.endsWith(":")
                  ? stepsFollow || isStepOrRow(lines, next) || written.endsWith(" :")
                  : opens;
            });
  }

  private static Optional<Slip> step(Lines lines, int line, boolean opensParagraph) {
    if (lines.text(line).endsWith(".")) {
      return Optional.empty();
    }
    return Slips.step(lines, line)
        .filter(
            slip -> {
              String word = slip.span().of(lines.plain()).toLowerCase(Locale.ROOT);
              boolean onlyCase = word.equalsIgnoreCase(slip.keyword());
              // Wrapped prose may begin a line with `and` or `when`.
              return onlyCase
                  ? opensParagraph
                  : !WORDS.contains(word)
                      && (slip.keyword().length() > 3 || lines.dialect().equals(Dialect.ENGLISH));
            });
  }

  private static boolean isStepOrRow(Lines lines, int line) {
    return lines.kind(line) == Kind.STEP || lines.kind(line) == Kind.ROW;
  }
}
