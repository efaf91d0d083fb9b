package dev.proef.core.hurl;

import java.util.Arrays;

/** A generator that a placeholder can call. */
public enum HurlFunction implements HurlKeyword {
  NEW_UUID("newUuid", "A fresh random UUID."),
  NEW_DATE("newDate", "The current time in UTC, in RFC 3339 form.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  HurlFunction(String spelling, String help) {
    this.description = new Description(spelling, help);
  }

  @Override
  public Description description() {
    return description;
  }

  public static boolean isNamed(String name) {
    return Arrays.stream(values()).anyMatch(it -> it.spelling().equals(name));
  }
}
