package dev.proef.core.hurl;

/** The word that starts a response. */
public enum HurlVersion implements HurlKeyword {
  ANY("HTTP", "Starts the expected response, in any HTTP version; the status `*` accepts any."),
  HTTP_1_0("HTTP/1.0", "Starts the expected response, which must be HTTP/1.0."),
  HTTP_1_1("HTTP/1.1", "Starts the expected response, which must be HTTP/1.1."),
  HTTP_2("HTTP/2", "Starts the expected response, which must be HTTP/2."),
  HTTP_3("HTTP/3", "Starts the expected response, which must be HTTP/3.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  HurlVersion(String spelling, String help) {
    this.description = new Description(spelling, help);
  }

  @Override
  public Description description() {
    return description;
  }
}
