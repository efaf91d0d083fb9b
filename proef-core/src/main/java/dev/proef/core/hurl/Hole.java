package dev.proef.core.hurl;

import dev.proef.core.text.Span;

/** A pack's <code>${…}</code> reference, whose value is not known yet. */
public record Hole(Slot place, Span span) implements HurlString.Part {}
