package dev.proef.core.hurl;

import dev.proef.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read from a response.
 *
 * @param argument a {@link HurlString} for header, cookie (the name alone), jsonpath, xpath and
 *     variable; that or an {@link Operand.Regex} for regex
 * @param attribute a {@link CertificateField}, or a {@link CookieAttribute} if one was written
 */
public record Query(
    QueryKind kind, @Nullable Operand argument, @Nullable HurlKeyword attribute, Span span) {
  /** A query and its filters, with no predicate. */
  public record Filtered(Query query, List<Filter> filters) {}
}
