package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import org.jspecify.annotations.Nullable;

/**
 * A syntax error.
 *
 * @param replacement text that would mend it, in place of the span
 * @param overLimit whether the text passed one of our limits, and may be valid Hurl
 */
public record HurlError(
    Span span, String message, @Nullable String replacement, boolean overLimit) {}
