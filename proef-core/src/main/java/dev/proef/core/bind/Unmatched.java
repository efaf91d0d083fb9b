package dev.proef.core.bind;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.diag.Spelling;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Macro;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.reuse.Memo;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why a sentence calls no macro, and what it may have meant. */
public final class Unmatched {
  /** Other spaces than the usual one, marks of no width, and accents typed apart. */
  private static final Pattern UNSEEN =
      Pattern.compile("[\\p{Zs}\\u00AD\\u200B\\u2060\\uFEFF\\u0300-\\u036F&&[^ ]]");

  /** Shorter patterns are within a few edits of any sentence. */
  private static final int MIN_SKELETON = 2 * Spelling.MAX_EDITS;

  private static final Memo<String, String> HELP =
      new Memo<>(text -> "add one to a pack:\n" + MacroStub.forSentence(text).yaml());

  private Unmatched() {}

  public static Diagnostic ambiguous(Step step, List<Macro> macros) {
    String names =
        macros.stream()
            .map(macro -> "`" + macro.name().text() + "`")
            .collect(Collectors.joining(", "));
    Diagnostic problem =
        Code.AMBIGUOUS_STEP
            .at(sentence(step), "`" + step.text() + "` matches more than one macro: " + names)
            .withHelp("make the patterns differ in their literal words");
    for (Macro macro : macros) {
      problem =
          problem.withRelated(
              macro.match() == null ? macro.location() : macro.match().location(), "matches this");
    }
    return problem;
  }

  /** The candidates that a sentence is equally near to, and nearer than to the rest, in order. */
  static List<Macro> nearest(String text, List<Macro> candidates) {
    List<Macro> nearest = new ArrayList<>();
    int limit = Spelling.MAX_EDITS;
    int longest = 0;
    for (Macro macro : candidates) {
      SentencePattern pattern = macro.pattern().orElseThrow();
      String skeleton = CodePoints.trim(pattern.skeleton());
      int distance =
          skeleton.length() < MIN_SKELETON
              ? Spelling.distance(text, skeleton, limit) * 2
              : distance(text, skeleton, pattern, limit);
      if (distance < limit || (distance == limit && skeleton.length() > longest)) {
        nearest.clear();
        limit = distance;
        longest = skeleton.length();
      }
      if (distance == limit && skeleton.length() == longest) {
        nearest.add(macro);
      }
    }
    return nearest;
  }

  public static Diagnostic unbound(Step step, List<Macro> candidates) {
    String text = step.text();
    Macro nearest = nearest(text, candidates).stream().findFirst().orElse(null);
    String message = "no macro matches `" + text + "`";
    String help = HELP.get(text);
    if (nearest == null) {
      return Code.UNBOUND_STEP.at(sentence(step), message + unseen(text, "")).withHelp(help);
    }
    SentencePattern pattern = nearest.pattern().orElseThrow();
    Diagnostic problem =
        Code.UNBOUND_STEP
            .at(
                sentence(step),
                message
                    + unseen(text, pattern.toString())
                    + Spelling.didYouMean(pattern.toString()))
            .withHelp(help)
            .withRelated(nearest.location(), "macro `" + nearest.name().text() + "`");
    String written = step.written().text();
    Optional<String> mended =
        pattern.captures().isEmpty()
            ? Optional.of(pattern.toString())
            : align(written, pattern).map(pattern::filledWith);
    return mended
        .filter(
            sentence ->
                !sentence.equals(written)
                    && (written.equals(text) || !pattern.captures().isEmpty()))
        .map(sentence -> problem.withFix(Fix.replace(sentence(step), sentence)))
        .orElse(problem);
  }

  /** Names a character that only one of the two has, and that a reader cannot see. */
  private static String unseen(String sentence, String pattern) {
    return UNSEEN
        .matcher(sentence + pattern)
        .results()
        .map(MatchResult::group)
        .filter(found -> sentence.contains(found) != pattern.contains(found))
        .findFirst()
        .map(
            found ->
                " (the %s holds U+%04X, %s)"
                    .formatted(
                        sentence.contains(found) ? "sentence" : "pattern",
                        found.codePointAt(0),
                        Character.getName(found.codePointAt(0)).toLowerCase(Locale.ROOT)))
        .orElse("");
  }

  /**
   * The edits to the pattern's literals from the sentence, its start, or its parts around values.
   */
  private static int distance(String text, String skeleton, SentencePattern pattern, int limit) {
    int distance =
        Spelling.distance(
            text.substring(0, Math.min(text.length(), skeleton.length())), skeleton, limit);
    distance = Math.min(distance, Spelling.distance(text, skeleton, limit));
    if (!pattern.captures().isEmpty()) {
      Optional<List<String>> values = align(text, pattern);
      if (values.isPresent()) {
        distance =
            Math.min(distance, Spelling.distance(text, pattern.filledWith(values.get()), limit));
      }
    }
    return distance;
  }

  /** The values that a sentence would give if each literal stood where something like it does. */
  private static Optional<List<String>> align(String text, SentencePattern pattern) {
    List<String> literals = pattern.literals();
    List<String> values = new ArrayList<>();
    int at = 0;
    for (int i = 0; i < literals.size(); i++) {
      Span found = nearestRun(text, literals.get(i), at, i == 0, i == literals.size() - 1);
      if (found == null) {
        return Optional.empty();
      }
      if (i > 0) {
        values.add(text.substring(at, found.start()));
      }
      at = found.end();
    }
    return Optional.of(values);
  }

  /** The run of text from {@code from} on that is most like a literal, and ends like it. */
  private static @Nullable Span nearestRun(
      String text, String literal, int from, boolean first, boolean last) {
    if (literal.isEmpty()) {
      return Span.at(first ? 0 : text.length());
    }
    Span best = null;
    int limit = Math.min(Spelling.MAX_EDITS, literal.length() / 3);
    int lastStart = first ? 0 : Math.min(text.length() - 1, from + 200);
    for (int start = from; start <= lastStart && start < text.length() && limit >= 0; start++) {
      if (!first && text.charAt(start) != literal.charAt(0)) {
        continue;
      }
      for (int end = Math.max(start + 1, start + literal.length() - limit);
          end <= Math.min(text.length(), start + literal.length() + limit);
          end++) {
        if (last
            ? end == text.length()
            : text.charAt(end - 1) == literal.charAt(literal.length() - 1)) {
          int distance = Spelling.distance(text.substring(start, end), literal, limit);
          if (distance <= limit) {
            best = new Span(start, end);
            limit = distance - 1;
          }
        }
      }
    }
    return best;
  }

  private static Location sentence(Step step) {
    return step.sentenceSpan().isEmpty()
        ? step.location()
        : new Location(step.location().file(), step.sentenceSpan());
  }
}
