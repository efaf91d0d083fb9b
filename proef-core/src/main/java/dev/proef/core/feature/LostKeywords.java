package dev.proef.core.feature;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.feature.FeatureLines.Kind;
import dev.proef.core.feature.KeywordTypos.Slip;
import dev.proef.core.text.Location;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the steps and scenarios that a slip in a keyword may have turned into description. It warns
 * of those that look it, and lists every line that could be a {@link LostStep}.
 */
final class LostKeywords {
  /** English words one edit away from a step keyword, with which prose may well begin. */
  private static final Set<String> WORDS =
      Set.of(
          "the", "they", "them", "than", "thin", "ten", "hen", "an", "any", "add", "aid", "end",
          "ant", "land", "band", "hand", "put", "cut", "out", "bug", "buy", "bus", "bit", "bot",
          "bet", "give", "gives", "giver");

  private static final String IF_PROSE =
      "if this is meant as description, reword it so that no macro matches it";

  private final FeatureLines lines;
  private final Source source;
  private final List<Diagnostic> warnings;
  private final List<LostStep> lost = new ArrayList<>();

  /** The slip that cost a heading, if there is one above the line at hand. */
  private @Nullable Slip heading;

  /** One is good for one description. */
  LostKeywords(FeatureLines lines, List<Diagnostic> warnings) {
    this.lines = lines;
    this.source = lines.source();
    this.warnings = warnings;
  }

  /** Checks the description of a block, which may be one that {@code takesSteps}. */
  List<LostStep> check(List<Name> description, boolean takesSteps) {
    int lastLost = -1;
    for (Name prose : description) {
      int line = source.line(prose.span().start());
      lastLost = isStepOrRow(line) ? line : lastLost;
    }
    boolean opensParagraph = true;
    for (Name prose : description) {
      int line = source.line(prose.span().start());
      boolean opens = opensParagraph || lines.kind(line - 1) == Kind.BLANK;
      boolean stepsFollow = line < lastLost;
      Optional<Slip> block =
          lines.kind(line) == Kind.OTHER ? KeywordTypos.block(lines, line) : Optional.empty();
      Optional<Slip> step =
          lines.kind(line) == Kind.OTHER && (takesSteps || heading != null)
              ? KeywordTypos.step(lines, line).filter(slip -> !isAside(slip))
              : Optional.empty();
      Optional<Slip> likely =
          block
              .filter(slip -> looksLikeBlock(slip, line, stepsFollow))
              .or(() -> step.filter(slip -> takesSteps && looksLikeStep(slip, line, opens)));
      likely.ifPresent(slip -> warnings.add(warning(slip)));
      opensParagraph = likely.isPresent();
      if (block.isPresent()) {
        heading = block.get();
      } else {
        suspect(line, step, takesSteps);
      }
    }
    return lost;
  }

  private void suspect(int line, Optional<Slip> slip, boolean takesSteps) {
    Span span = lines.span(line);
    String text = lines.text(line);
    if (lines.kind(line) == Kind.STEP) {
      String keyword = lines.dialect().stepKeywordAt(text, 0).orElseThrow();
      // Under a feature or rule, a star begins an item of a list.
      if (heading != null || !keyword.startsWith("*")) {
        add(
            line,
            span.start() + keyword.length(),
            false,
            heading == null ? outsideScenario(line) : error(heading));
      }
    } else if (takesSteps || heading != null) {
      slip.ifPresent(it -> add(line, it.span().end(), WORDS.contains(word(it)), error(it)));
      KeywordTypos.gluedStep(lines, line)
          .ifPresent(it -> add(line, it.span().end(), true, withoutSpace(it)));
      add(line, span.start(), true, withoutKeyword(span));
    }
  }

  private void add(int line, int start, boolean doubtful, Diagnostic error) {
    Span sentence = lines.name(start, lines.span(line).end()).span();
    if (!sentence.isEmpty() && !(doubtful && lines.text(line).endsWith("."))) {
      lost.add(new LostStep(source.offset(line, 0), source.slice(sentence), doubtful, error));
    }
  }

  private Diagnostic error(Slip slip) {
    String lead = "`" + slip.span().of(source.text()) + "` is not a keyword, so ";
    return slip.report(
            Code.LOST_STEP,
            source,
            lead + (slip.block() ? "the steps under it never run" : "this step never runs"))
        .withHelp(IF_PROSE);
  }

  private Diagnostic withoutSpace(Slip slip) {
    Location keyword = source.at(slip.span());
    return Code.LOST_STEP
        .at(keyword, "no space follows this keyword, so its step never runs")
        .withFix(new Fix("Add a space", List.of(new Fix.Edit(keyword, slip.keyword()))));
  }

  private Diagnostic outsideScenario(int line) {
    Span span = lines.span(line);
    List<String> keywords = lines.dialect().scenario();
    String opener = keywords.get(keywords.size() - 1) + ":";
    String margin = source.text().substring(span.start() - lines.indent(line), span.start());
    Location start = source.at(Span.at(span.start()));
    return Code.LOST_STEP
        .at(source.at(span), "this step is in no scenario or background, so it never runs")
        .withHelp(IF_PROSE)
        .withFix(
            new Fix("Add `" + opener + "`", List.of(new Fix.Edit(start, opener + "\n" + margin))));
  }

  private Diagnostic withoutKeyword(Span line) {
    String keyword = lines.dialect().firstStepKeyword();
    Location start = source.at(Span.at(line.start()));
    return Code.LOST_STEP
        .at(source.at(line), "this step has no keyword, so it never runs")
        .withHelp(IF_PROSE)
        .withFix(new Fix("Add `" + keyword.strip() + "`", List.of(new Fix.Edit(start, keyword))));
  }

  private Diagnostic warning(Slip slip) {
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

  private boolean looksLikeBlock(Slip slip, int line, boolean stepsFollow) {
    int next = lines.next(line);
    String written = slip.span().of(lines.plain());
    // `Rules: …` and `Example of …` are prose unless steps or rows come under them.
    return written.endsWith(":")
        ? stepsFollow || isStepOrRow(next) || written.endsWith(" :")
        : isStepOrRow(next) && lines.indent(next) > lines.indent(line);
  }

  private boolean looksLikeStep(Slip slip, int line, boolean opensParagraph) {
    if (lines.text(line).endsWith(".")) {
      return false;
    }
    // Wrapped prose may begin a line with `and` or `when`.
    return word(slip).equalsIgnoreCase(slip.keyword())
        ? opensParagraph
        : !WORDS.contains(word(slip))
            && (slip.keyword().length() > 3 || lines.dialect().equals(Dialect.ENGLISH));
  }

  /** A bracket or quote before a keyword is no slip of the finger. */
  private boolean isAside(Slip slip) {
    return "([{\"'`“‘".indexOf(word(slip).charAt(0)) >= 0;
  }

  private String word(Slip slip) {
    return slip.span().of(lines.plain()).toLowerCase(Locale.ROOT);
  }

  private boolean isStepOrRow(int line) {
    return lines.kind(line) == Kind.STEP || lines.kind(line) == Kind.ROW;
  }
}
