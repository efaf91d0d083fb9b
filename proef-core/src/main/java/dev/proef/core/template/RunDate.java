package dev.proef.core.template;

import dev.proef.core.date.DateFormat;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What follows the colon of a <code>${date:…}</code>: {@code now} or a distance from the run's
 * start, and perhaps a format.
 */
public final class RunDate {
  /** The start of a run that does not take place, as when a project is checked. */
  public static final Instant SAMPLE_START =
      LocalDateTime.of(2030, 1, 15, 9, 30).toInstant(ZoneOffset.UTC);

  private static final Pattern DISTANCE = Pattern.compile("[+-](?:[0-9]{1,9}(?:mo|[smhdwy])){1,7}");
  private static final Pattern PART = Pattern.compile("([0-9]+)(mo|[smhdwy])");
  private static final String ISO_8601 = "%Y-%m-%dT%H:%M:%SZ";
  private static final int LAST_YEAR = 9999;

  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "s",
          ChronoUnit.SECONDS,
          "m",
          ChronoUnit.MINUTES,
          "h",
          ChronoUnit.HOURS,
          "d",
          ChronoUnit.DAYS,
          "w",
          ChronoUnit.WEEKS,
          "mo",
          ChronoUnit.MONTHS,
          "y",
          ChronoUnit.YEARS);

  /** A key that names no date. */
  static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Malformed(String message) {
      super(message, null, false, false);
    }
  }

  private RunDate() {}

  /** What is wrong with a key, if anything is. */
  static Optional<String> problem(String key) {
    try {
      text(key, SAMPLE_START);
      return Optional.empty();
    } catch (Malformed e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** The date in UTC, for a key without a {@link #problem}. */
  public static String text(String key, Instant start) {
    String[] parts = key.split(":", 2);
    String format = parts.length == 1 ? ISO_8601 : parts[1];
    Instant moment = moment(parts[0].strip(), start);
    if (!format.contains("%")) {
      throw new Malformed("a date's format is made of specifiers, such as `%Y-%m-%d`");
    }
    try {
      return DateFormat.of(format).format(moment);
    } catch (DateFormat.Invalid e) {
      throw new Malformed(String.valueOf(e.getMessage()));
    }
  }

  private static Instant moment(String distance, Instant start) {
    if (distance.equals("now")) {
      return start;
    } else if (!DISTANCE.matcher(distance).matches()) {
      throw new Malformed(
          "`"
              + distance
              + "` is neither `now` nor a distance such as `+7d` or `-2h`; the units are `s`, `m`, `h`, `d`, `w`, `mo` and `y`");
    }
    int sign = distance.startsWith("-") ? -1 : 1;
    // The range is judged from a fixed start, so that a check and a run agree.
    ZonedDateTime sample = SAMPLE_START.atZone(ZoneOffset.UTC);
    ZonedDateTime time = start.atZone(ZoneOffset.UTC);
    for (Matcher part = PART.matcher(distance); part.find(); ) {
      ChronoUnit unit = UNITS.get(part.group(2));
      long amount =
          sign
              * Math.min(
                  Long.parseLong(part.group(1)),
                  unit == ChronoUnit.YEARS ? LAST_YEAR : Long.MAX_VALUE);
      sample = sample.plus(amount, unit);
      if (sample.getYear() < 1 || sample.getYear() > LAST_YEAR) {
        throw new Malformed("`" + distance + "` leads out of the years 1 to " + LAST_YEAR);
      }
      time = time.plus(amount, unit);
    }
    return time.toInstant();
  }
}
