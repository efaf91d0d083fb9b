package dev.proef.core.hurl;

import dev.proef.core.text.Span;

/** A line of {@code [Options]}. {@link OptionKind#takes} says what its value can be. */
public record Option(OptionKind kind, Span key, Operand value, Span span) {}
