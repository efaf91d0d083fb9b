package dev.proef.core.engine;

/** The answer to a query or an assert that was tried on the last response. */
public sealed interface Evaluation {
  /** A query's value. It is not masked. */
  record Found(Value value) implements Evaluation {}

  /** The query selected nothing. */
  record Nothing() implements Evaluation {}

  /** The assert holds. */
  record Holds() implements Evaluation {}

  /** The assert fails, or the expression cannot be read or evaluated. Spans are in it. */
  record Failed(Failure failure) implements Evaluation {}
}
