package dev.proef.runner.hurlengine.call;

import dev.proef.core.engine.Failure;
import dev.proef.core.event.Fault;
import dev.proef.core.text.Span;

/** Ends the evaluation of a request, capture or assert with a failure. */
public final class EntryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Failure failure;

  public EntryException(Failure failure) {
    super(failure.message(), null, false, false);
    this.failure = failure;
  }

  public static EntryException user(Span span, String message) {
    return new EntryException(new Failure(Fault.USER, span, message));
  }

  /** A response that is wrong wherever it is read. */
  public static EntryException test(Span span, String message) {
    return new EntryException(new Failure(Fault.TEST, span, message));
  }

  /** A step that could not be taken. Inside an assert, that fails the assert. */
  public static EntryException system(Span span, String message) {
    return new EntryException(new Failure(Fault.SYSTEM, span, message));
  }

  public Failure failure() {
    return failure;
  }
}
