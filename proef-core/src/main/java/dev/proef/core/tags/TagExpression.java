package dev.proef.core.tags;

import dev.proef.core.text.Span;
import java.util.Collection;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A selection by tags, such as {@code @api and not (slow or JIRA-*)}. */
public final class TagExpression {
  public static final int MAX_NESTING = 64;
  public static final int MAX_TOKENS = 512;

  /** What reading an expression gives. */
  public sealed interface Parsed {}

  /** A well-formed expression. */
  public record Valid(TagExpression expression) implements Parsed {}

  /** Why an expression was refused, and at which part of its text. */
  public record Invalid(String message, Span span) implements Parsed {}

  private final String text;
  private final Predicate<Collection<String>> test;

  TagExpression(String text, Predicate<Collection<String>> test) {
    this.text = text;
    this.test = test;
  }

  public static Parsed parse(String text) {
    return new TagParser(text).parse();
  }

  public boolean matches(Collection<String> tags) {
    return test.test(tags);
  }

  /** As it was written. */
  public String text() {
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TagExpression that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
