package dev.proef.core.hurl;

import dev.proef.core.text.Span;

/**
 * Where a section stands. Its items are in its {@link Request} or {@link Response}.
 *
 * @param header the name with its brackets
 * @param span from the header to the end of the section's last line, without the line break
 */
public record Section(SectionKind kind, Span header, Span span) {}
