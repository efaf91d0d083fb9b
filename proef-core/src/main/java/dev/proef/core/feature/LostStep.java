package dev.proef.core.feature;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.MappedText;
import java.util.Optional;

/**
 * A line of description that may have been meant as a step. Only the macros can tell.
 *
 * @param offset where its line starts; one line may be read in several ways, the likeliest first
 * @param sentence what it would say as a step
 * @param doubtful whether it begins as prose well may, so that it takes a pattern which opens with
 *     words of its own, and not a capture, to show otherwise
 * @param error what to report if it would bind; the lines under one lost heading share it
 */
public record LostStep(int offset, MappedText sentence, boolean doubtful, Diagnostic error) {
  LostStep shift(int distance) {
    return new LostStep(
        offset + distance,
        sentence.shift(distance),
        doubtful,
        error.shift(error.location().file(), distance));
  }

  /** What the first row of an outline's table makes of it, if that is anything else. */
  Optional<LostStep> inFirstRow(Examples table) {
    return table.rows().stream()
        .findFirst()
        .filter(row -> row.cells().size() == table.columns().size())
        .map(row -> new ExampleRow(table, row).fill(sentence))
        .filter(filled -> !filled.text().equals(sentence.text()))
        .map(filled -> new LostStep(offset, filled, doubtful, error));
  }
}
