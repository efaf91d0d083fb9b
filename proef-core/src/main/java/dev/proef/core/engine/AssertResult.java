package dev.proef.core.engine;

import dev.proef.core.text.Span;
import java.util.Optional;

/**
 * What became of one assert, implicit (version, status, header, body) or explicit.
 *
 * @param span the assert in the executed text
 * @param evaluated false when the attempt ended before it: it neither passed nor failed
 */
public record AssertResult(Span span, boolean evaluated, Optional<Failure> failure) {
  public static AssertResult passed(Span span) {
    return new AssertResult(span, true, Optional.empty());
  }

  public static AssertResult failed(Span span, Failure failure) {
    return new AssertResult(span, true, Optional.of(failure));
  }

  public static AssertResult notEvaluated(Span span) {
    return new AssertResult(span, false, Optional.empty());
  }
}
