package dev.proef.core.config;

import org.jspecify.annotations.Nullable;

/**
 * One key of {@code proef.toml}.
 *
 * @param fallback its default as a {@code String}, {@code Long}, {@code Double} or {@code Boolean}
 * @param inProfile whether a profile may set it
 */
public record ConfigKey(
    String name, Type type, @Nullable Object fallback, boolean inProfile, String help) {
  /** What a key accepts. */
  public enum Type {
    STRING("a string"),
    PATH("a path in quotes"),
    TAG_EXPRESSION("a tag expression in quotes"),
    BOOLEAN("`true` or `false`"),
    COUNT("a whole number, 0 or more"),
    POSITIVE_COUNT("a whole number, 1 or more"),
    NUMBER("a number");

    private final String description;

    Type(String description) {
      this.description = description;
    }

    /** As it reads after "must be". */
    public String description() {
      return description;
    }
  }
}
