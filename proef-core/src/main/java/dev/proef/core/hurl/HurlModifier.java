package dev.proef.core.hurl;

/** The words that change an assert or a capture. */
public enum HurlModifier implements HurlKeyword {
  NOT("not", "Reverses the predicate."),
  REDACT("redact", "Treats the captured value as a secret, masked wherever it would show.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  HurlModifier(String spelling, String help) {
    this.description = new Description(spelling, help);
  }

  @Override
  public Description description() {
    return description;
  }
}
