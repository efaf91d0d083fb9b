package dev.proef.core.hurl;

/** The words that change an assert or a capture. */
public enum HurlModifier implements HurlKeyword {
  NOT("not", "Reverses the predicate."),
  REDACT("redact", "Treats the captured value as a secret, masked wherever it would show.");

  private final String spelling;
  private final String help;

  HurlModifier(String spelling, String help) {
    this.spelling = spelling;
    this.help = help;
  }

  @Override
  public String spelling() {
    return spelling;
  }

  @Override
  public String help() {
    return help;
  }
}
