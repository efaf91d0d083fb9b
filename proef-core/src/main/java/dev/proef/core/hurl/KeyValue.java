package dev.proef.core.hurl;

import dev.proef.core.text.Span;

/** A header, parameter, form field, cookie or pair of credentials. */
public record KeyValue(HurlString key, HurlString value, Span span) {}
