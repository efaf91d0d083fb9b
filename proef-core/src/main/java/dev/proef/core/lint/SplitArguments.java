package dev.proef.core.lint;

import dev.proef.core.bind.Binding;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.Step;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds a quoted argument that a pattern's own words cut in two. */
final class SplitArguments {
  private static final String OPENING = "\"'“‘„";
  private static final String CLOSING = "\"'”’“";

  private SplitArguments() {}

  /** Whether a captured value opens a quote and does not close it. */
  static boolean dangles(String value) {
    int quote = value.isEmpty() ? -1 : OPENING.indexOf(value.charAt(0));
    return quote >= 0 && closing(value, CLOSING.charAt(quote), 1) < 0;
  }

  static Optional<Diagnostic> in(Step step, Binding.Bound bound) {
    String sentence = step.text();
    List<Span> values = bound.macro().pattern().orElseThrow().match(sentence).orElseThrow();
    for (int i = 0; i + 1 < values.size(); i++) {
      Span value = values.get(i);
      // A quote that is itself inside quotes, as in `"'"`, is what the author meant to send.
      if (!dangles(value.of(sentence))
          || (value.start() > 0 && OPENING.indexOf(sentence.charAt(value.start() - 1)) >= 0)) {
        continue;
      }
      char quote = CLOSING.charAt(OPENING.indexOf(sentence.charAt(value.start())));
      int close = closing(sentence, quote, value.end());
      if (close >= 0) {
        String message =
            "the pattern splits this quoted text: `"
                + bound.captures().get(i).name()
                + "` gets only `"
                + value.of(sentence)
                + "`";
        return Optional.of(
            Code.SPLIT_ARGUMENT
                .at(
                    step.sentence()
                        .locate(new Span(value.start(), close + 1))
                        .orElse(step.location()),
                    message)
                .withRelated(
                    Objects.requireNonNull(bound.macro().match()).location(), "the pattern")
                .withHelp(
                    "a capture ends at the first place where the next words occur, quoted or not;"
                        + " put the quotes into the pattern, or pass the value in a table"));
      }
    }
    return Optional.empty();
  }

  /** The first such quote that no letter follows, as one does an apostrophe. */
  private static int closing(String text, char quote, int from) {
    int at = text.indexOf(quote, from);
    while (at >= 0 && at + 1 < text.length() && Character.isLetterOrDigit(text.charAt(at + 1))) {
      at = text.indexOf(quote, at + 1);
    }
    return at;
  }
}
