package dev.proef.core.date;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The date formats that protocols fix. */
public final class WireDates {
  private static final Pattern RFC_3339 =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d[Tt ]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?([Zz]|[-+]\\d\\d:\\d\\d)");
  private static final Pattern ISO_WITH_ZONE =
      Pattern.compile(
          "([-+]?\\d{4,9}-\\d\\d-\\d\\d)[Tt ](\\d\\d:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)\\d*+ ?"
              + "(?:[Zz]|UTC|GMT|([-+]\\d\\d(?::?\\d\\d){0,2}))"
              + "(?: ?[A-Z]{3,5}| [-+]\\d{2,4}|\\[[\\w/+-]++])?");
  private static final Pattern LEAP_SECOND = Pattern.compile("(?<=:59):60.*");
  private static final Pattern RFC_2822 =
      Pattern.compile(
          "\\s*(\\w{3},)?\\s*(\\d\\d?\\s+\\w{3})\\s+(\\d{2,4})\\s+(\\d\\d:\\d\\d)(:\\d\\d)?\\s+(\\S+)");
  private static final Map<String, String> ZONES =
      Map.of(
          "GMT", "+0000", "UT", "+0000", "EDT", "-0400", "EST", "-0500", "CDT", "-0500", "CST",
          "-0600", "MDT", "-0600", "MST", "-0700", "PDT", "-0700", "PST", "-0800");

  private WireDates() {}

  public static boolean isRfc3339(String text) {
    return RFC_3339.matcher(text).matches() && DateFormat.known("%+").parse(text).isPresent();
  }

  /** A time with a zone: ISO 8601 as languages and databases spell it, or a date of HTTP. */
  public static Optional<Instant> zoned(String text) {
    Matcher iso = ISO_WITH_ZONE.matcher(text);
    if (!iso.matches()) {
      return RFC_2822.matcher(text).matches() ? cookieExpiry(text) : Optional.empty();
    }
    // Java knows no leap second.
    String time = LEAP_SECOND.matcher(iso.group(2).replace(',', '.')).replaceFirst(":59.999999999");
    try {
      return Optional.of(
          LocalDateTime.parse(iso.group(1) + "T" + time)
              .toInstant(ZoneOffset.of(Objects.requireNonNullElse(iso.group(3), "Z"))));
    } catch (DateTimeException noSuchTime) {
      return Optional.empty();
    }
  }

  /** A cookie's {@code Expires}: RFC 2822, or Netscape's form with dashes. */
  public static Optional<Instant> cookieExpiry(String text) {
    Matcher parts = RFC_2822.matcher(text);
    if (!parts.matches()) {
      return DateFormat.known("%a, %d-%b-%Y %T GMT").parse(text);
    }
    int year = Integer.parseInt(parts.group(3));
    if (parts.group(3).length() < 4) {
      year += year < 50 ? 2000 : 1900;
    }
    String weekday = Objects.requireNonNullElse(parts.group(1), "");
    String time = parts.group(4) + Objects.requireNonNullElse(parts.group(5), ":00");
    String zone = ZONES.getOrDefault(parts.group(6).toUpperCase(Locale.ROOT), parts.group(6));
    return DateFormat.known((weekday.isEmpty() ? "" : "%a,") + " %d %b %Y %T %#z")
        .parse(String.join(" ", weekday, parts.group(2), String.valueOf(year), time, zone));
  }
}
