package dev.proef.core.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;

/** Part of a filter, in one of the RFC's three types: a test, a value or a query's nodes. */
sealed interface Expression permits Expression.Test, Expression.Value, PathQuery {
  non-sealed interface Test extends Expression {
    boolean holds(JsonNode current, Evaluation evaluation);
  }

  non-sealed interface Value extends Expression {
    /** A missing node stands for the RFC's Nothing. */
    JsonNode of(JsonNode current, Evaluation evaluation);
  }
}
