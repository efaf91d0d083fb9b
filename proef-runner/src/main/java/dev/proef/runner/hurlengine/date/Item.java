package dev.proef.runner.hurlengine.date;

import java.util.List;

/** One piece of a format. */
sealed interface Item {
  record Literal(String text) implements Item {}

  /** White space, which reads any amount of it, or none. */
  record Space(String text) implements Item {}

  /** A number; {@code pad} is a zero, a space or nothing. */
  record Digits(Field field, String pad) implements Item {}

  /** The name of a month or weekday, or AM and PM. The first name stands for {@code first}. */
  record Word(Field field, int first, List<String> names) implements Item {}

  /** Part of a second; with 0 digits, as many as it needs. */
  record Fraction(boolean dot, int digits) implements Item {}

  /**
   * The distance from UTC.
   *
   * @param utc how UTC is written; empty for the lenient form, which can only be read
   */
  record Offset(String utc) implements Item {}

  record ZoneName() implements Item {}

  record Rfc3339() implements Item {}
}
