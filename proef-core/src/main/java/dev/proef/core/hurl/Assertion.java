package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code [Asserts]}.
 *
 * @param predicateSpan from {@code not}, if it is there, to the end of the value
 * @param value present exactly when the predicate takes one
 */
public record Assertion(
    Query query,
    List<Filter> filters,
    boolean negated,
    PredicateKind predicate,
    Span predicateSpan,
    @Nullable Operand value,
    Span span) {}
