package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.List;

/**
 * What was recognised in a text, on broken lines too. Each list is in source order.
 *
 * @param comments each from its {@code #} to the end of its line
 */
public record HurlMarks(
    List<Placeholder> placeholders,
    List<Hole> holes,
    List<HurlKeyword.Use> keywords,
    List<Span> comments) {}
