package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.List;

/** A line of {@code [Captures]}. */
public record Capture(
    HurlString name, Query query, List<Filter> filters, boolean redact, Span span) {}
