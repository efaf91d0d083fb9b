package dev.proef.core.importing.model;

import dev.proef.core.lower.Escapes;
import java.util.List;
import java.util.OptionalInt;

/**
 * What is expected of a reply, and taken from it.
 *
 * @param asserts lines of {@code [Asserts]}, whose literals are Hurl syntax and not data. A
 *     reference may stand in a quoted string or for a predicate's value
 * @param unported the source text of checks that have no translation. They become comments, and
 *     every scenario with the request is tagged {@code @skip:unported}
 */
public record ImportedChecks(
    OptionalInt status, List<ImportText> asserts, List<Taken> captures, List<String> unported) {
  /** A capture. {@code query} is Hurl syntax, such as {@code jsonpath "$.id"}. */
  public record Taken(String name, String query) {}

  /** A query with its one argument, such as {@code header "Location"}. */
  public static String query(String kind, String argument) {
    return kind + " \"" + Escapes.QUOTED.of(argument) + '"';
  }
}
