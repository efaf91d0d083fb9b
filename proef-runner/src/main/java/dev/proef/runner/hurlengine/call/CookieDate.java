package dev.proef.runner.hurlengine.call;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a cookie's expiry by RFC 6265 5.1.1, which takes its parts in any order. As in curl, the
 * time or its seconds may be left out.
 */
final class CookieDate {
  private static final Pattern TIME = Pattern.compile("(\\d\\d?):(\\d\\d?)(?::(\\d\\d?))?(?!\\d)");
  private static final Pattern MONTH =
      Pattern.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec");
  private static final Pattern DAY = Pattern.compile("\\d\\d?(?!\\d)");
  private static final Pattern YEAR = Pattern.compile("\\d{2,4}(?!\\d)");

  private CookieDate() {}

  static Optional<Instant> parse(String text) {
    List<String> tokens =
        new ArrayList<>(List.of(text.toLowerCase(Locale.ROOT).split("[^a-z0-9:]+", -1)));
    Matcher time = take(tokens, TIME);
    Matcher day = take(tokens, DAY);
    Matcher month = take(tokens, MONTH);
    Matcher year = take(tokens, YEAR);
    if (day == null || month == null || year == null) {
      return Optional.empty();
    }
    int years = Integer.parseInt(year.group());
    try {
      return Optional.of(
          LocalDateTime.of(
                  years + (years < 70 ? 2000 : years < 100 ? 1900 : 0),
                  MONTH.pattern().indexOf(month.group()) / 4 + 1,
                  Integer.parseInt(day.group()),
                  part(time, 1),
                  part(time, 2),
                  part(time, 3))
              .toInstant(ZoneOffset.UTC));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static int part(@Nullable Matcher time, int group) {
    return time == null || time.group(group) == null ? 0 : Integer.parseInt(time.group(group));
  }

  /** Removes the first token that starts with the pattern. */
  private static @Nullable Matcher take(List<String> tokens, Pattern pattern) {
    for (Iterator<String> each = tokens.iterator(); each.hasNext(); ) {
      Matcher matcher = pattern.matcher(each.next());
      if (matcher.lookingAt()) {
        each.remove();
        return matcher;
      }
    }
    return null;
  }
}
