package dev.proef.core.config;

import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import org.jspecify.annotations.Nullable;

/**
 * A well-formed {@code key = value}.
 *
 * @param value a {@code MappedText} for any kind of string but a {@code TagExpression}, or a {@code
 *     Long}, {@code Double} or {@code Boolean}
 */
public record ConfigEntry(
    @Nullable String profile,
    String table,
    String key,
    Location keyAt,
    Location valueAt,
    Object value) {
  ConfigVariable variable() {
    return new ConfigVariable(table, key, keyAt, (MappedText) value, profile);
  }
}
