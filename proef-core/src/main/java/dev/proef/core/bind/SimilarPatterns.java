package dev.proef.core.bind;

import dev.proef.core.diag.Spelling;
import dev.proef.core.pack.Macro;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Narrows a pack's macros to the few whose pattern a sentence may be a slip for. */
final class SimilarPatterns {
  private final List<String> names = new ArrayList<>();

  /** Two numbers for each name, side by side so that a search reads nothing else. */
  private final long[] prints;

  SimilarPatterns(List<Macro> macros) {
    prints = new long[2 * macros.size()];
    for (Macro macro : macros) {
      LetterPairs print = macro.pattern().map(LetterPairs::of).orElse(null);
      if (print != null) {
        prints[2 * names.size()] = print.low();
        prints[2 * names.size() + 1] = print.high();
        names.add(macro.name().text());
      }
    }
  }

  /** Hands over, in order, the names of those that may be near. */
  void near(LetterPairs sentence, Consumer<String> found) {
    for (int i = 0, count = names.size(); i < count; i++) {
      if (sentence.mayBeWithin(Spelling.MAX_EDITS, prints[2 * i], prints[2 * i + 1])) {
        found.accept(names.get(i));
      }
    }
  }
}
