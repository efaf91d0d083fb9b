package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.List;

/**
 * A filter with its arguments: {@link HurlString}s, except that a pattern may be an {@link
 * Operand.Regex}, and the index of {@code nth} is an {@link Operand.Int} or a {@link Placeholder}.
 */
public record Filter(FilterKind kind, List<Operand> arguments, Span span) {}
