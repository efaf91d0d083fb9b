package dev.proef.runner.hurlengine;

import dev.proef.core.date.WireDates;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Value;
import dev.proef.core.event.Fault;
import dev.proef.core.hurl.Assertion;
import dev.proef.core.hurl.PredicateKind;
import dev.proef.core.text.CodePoints;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Hurl's predicates, with its rules for types and for missing values. */
final class Predicates {
  /** A predicate that does not apply to a type fails, and so does its negation. */
  private enum Verdict {
    YES,
    NO,
    WRONG_TYPE;

    static Verdict of(boolean holds) {
      return holds ? YES : NO;
    }
  }

  private Predicates() {}

  /**
   * Why an assert fails, if it does. {@code argument} is ignored by a predicate that takes none.
   */
  static Optional<Failure> check(Assertion assertion, Optional<Value> actual, Value argument) {
    // On a missing value every predicate is false, so `!= 1` fails where `not == 1` holds.
    Verdict verdict = actual.map(value -> test(assertion, value, argument)).orElse(Verdict.NO);
    if (verdict == (assertion.negated() ? Verdict.NO : Verdict.YES)) {
      return Optional.empty();
    }
    String message =
        verdict == Verdict.WRONG_TYPE
            ? "`" + assertion.predicate().spelling() + "` does not apply to these types"
            : actual.isEmpty() ? "the query found nothing" : "the assert does not hold";
    return Optional.of(
        EvaluationFailures.mismatch(
            Fault.TEST,
            assertion.span(),
            message,
            expectation(assertion, argument),
            actual.map(EvaluationFailures::typed).orElse("no value")));
  }

  private static Verdict test(Assertion assertion, Value actual, Value argument) {
    return switch (assertion.predicate()) {
      case EQUAL -> Verdict.of(equal(actual, argument));
      case NOT_EQUAL -> Verdict.of(!equal(actual, argument));
      case GREATER -> ordered(actual, argument, order -> order > 0);
      case GREATER_OR_EQUAL -> ordered(actual, argument, order -> order >= 0);
      case LESS -> ordered(actual, argument, order -> order < 0);
      case LESS_OR_EQUAL -> ordered(actual, argument, order -> order <= 0);
      case STARTS_WITH -> sequence(actual, argument, String::startsWith);
      case ENDS_WITH -> sequence(actual, argument, String::endsWith);
      case CONTAINS ->
          actual instanceof Value.Items
              ? includes(actual, argument)
              : sequence(actual, argument, String::contains);
      case INCLUDES -> includes(actual, argument);
      case MATCHES -> shaped(actual, Templates.regex(argument, assertion.predicateSpan())::find);
      case EXISTS -> Verdict.of(!(actual instanceof Value.NodeSet nodes && nodes.size() == 0));
      case IS_EMPTY -> empty(actual);
      case IS_BOOLEAN -> Verdict.of(actual instanceof Value.Bool);
      case IS_DATE -> Verdict.of(actual instanceof Value.Date);
      case IS_FLOAT -> Verdict.of(actual instanceof Value.Real);
      case IS_INTEGER -> Verdict.of(actual instanceof Value.Int);
      case IS_NUMBER -> Verdict.of(Numbers.isNumber(actual));
      case IS_STRING -> Verdict.of(actual instanceof Value.Text);
      case IS_LIST -> Verdict.of(isList(actual));
      case IS_OBJECT -> Verdict.of(isObject(actual));
      case IS_COLLECTION -> Verdict.of(isList(actual) || isObject(actual));
      case IS_IPV4 -> shaped(actual, TextFormats::isIpv4);
      case IS_IPV6 -> shaped(actual, TextFormats::isIpv6);
      case IS_UUID -> shaped(actual, TextFormats::isUuid);
      case IS_ISO_DATE -> shaped(actual, WireDates::isRfc3339);
    };
  }

  private static String expectation(Assertion assertion, Value argument) {
    String value = EvaluationFailures.typed(argument);
    String wanted =
        switch (assertion.predicate()) {
          case EQUAL, NOT_EQUAL -> value;
          case GREATER -> "more than " + value;
          case GREATER_OR_EQUAL -> "at least " + value;
          case LESS -> "less than " + value;
          case LESS_OR_EQUAL -> "at most " + value;
          case STARTS_WITH -> "a value that starts with " + value;
          case ENDS_WITH -> "a value that ends with " + value;
          case CONTAINS -> "a value that contains " + value;
          case INCLUDES -> "a list that includes " + value;
          case MATCHES -> "a string that matches " + value;
          case EXISTS -> "a value";
          case IS_EMPTY -> "an empty string or collection";
          case IS_BOOLEAN -> "a boolean";
          case IS_DATE -> "a date";
          case IS_FLOAT -> "a float";
          case IS_INTEGER -> "an integer";
          case IS_NUMBER -> "a number";
          case IS_STRING -> "a string";
          case IS_LIST -> "a list";
          case IS_OBJECT -> "an object";
          case IS_COLLECTION -> "a collection";
          case IS_IPV4 -> "an IPv4 address";
          case IS_IPV6 -> "an IPv6 address";
          case IS_UUID -> "a UUID";
          case IS_ISO_DATE -> "an RFC 3339 date and time";
        };
    if (assertion.negated() == (assertion.predicate() == PredicateKind.NOT_EQUAL)) {
      return wanted;
    }
    return assertion.predicate() == PredicateKind.EXISTS ? "no value" : "anything but " + wanted;
  }

  private static boolean equal(Value a, Value b) {
    if (Numbers.isNumber(a) && Numbers.isNumber(b)) {
      return Numbers.compare(a, b).equals(OptionalInt.of(0));
    } else if (a instanceof Value.Items left && b instanceof Value.Items right) {
      return left.items().size() == right.items().size()
          && IntStream.range(0, left.items().size())
              .allMatch(i -> equal(left.items().get(i), right.items().get(i)));
    } else if (a instanceof Value.Members left && b instanceof Value.Members right) {
      return left.members().keySet().equals(right.members().keySet())
          && left.members().entrySet().stream()
              .allMatch(
                  each ->
                      equal(
                          each.getValue(),
                          Objects.requireNonNull(right.members().get(each.getKey()))));
    }
    return a.equals(b);
  }

  private static Verdict ordered(Value a, Value b, IntPredicate wanted) {
    if (Numbers.isNumber(a) && Numbers.isNumber(b)) {
      return Verdict.of(Numbers.compare(a, b).stream().anyMatch(wanted));
    } else if (a instanceof Value.Text left && b instanceof Value.Text right) {
      return Verdict.of(wanted.test(CodePoints.compare(left.value(), right.value())));
    } else if (a instanceof Value.Date left && b instanceof Value.Date right) {
      return Verdict.of(wanted.test(left.value().compareTo(right.value())));
    }
    return Verdict.WRONG_TYPE;
  }

  private static Verdict sequence(Value a, Value b, BiPredicate<String, String> test) {
    if (a instanceof Value.Text left && b instanceof Value.Text right) {
      return Verdict.of(test.test(left.value(), right.value()));
    } else if (a instanceof Value.Bytes left && b instanceof Value.Bytes right) {
      // Latin-1 has one character for each byte, which lends bytes the searches of strings.
      return Verdict.of(
          test.test(
              new String(left.value(), StandardCharsets.ISO_8859_1),
              new String(right.value(), StandardCharsets.ISO_8859_1)));
    }
    return Verdict.WRONG_TYPE;
  }

  private static Verdict includes(Value actual, Value item) {
    return actual instanceof Value.Items list
        ? Verdict.of(list.items().stream().anyMatch(each -> equal(each, item)))
        : Verdict.WRONG_TYPE;
  }

  private static Verdict empty(Value actual) {
    if (actual instanceof Value.Text text) {
      return Verdict.of(text.value().isEmpty());
    } else if (actual instanceof Value.Items list) {
      return Verdict.of(list.items().isEmpty());
    } else if (actual instanceof Value.Members object) {
      return Verdict.of(object.members().isEmpty());
    } else if (actual instanceof Value.Bytes bytes) {
      return Verdict.of(bytes.value().length == 0);
    }
    return actual instanceof Value.NodeSet nodes
        ? Verdict.of(nodes.size() == 0)
        : Verdict.WRONG_TYPE;
  }

  private static Verdict shaped(Value actual, Predicate<String> shape) {
    return actual instanceof Value.Text text
        ? Verdict.of(shape.test(text.value()))
        : Verdict.WRONG_TYPE;
  }

  private static boolean isList(Value value) {
    return value instanceof Value.Items || value instanceof Value.Bytes;
  }

  private static boolean isObject(Value value) {
    return value instanceof Value.Members || value instanceof Value.NodeSet;
  }
}
