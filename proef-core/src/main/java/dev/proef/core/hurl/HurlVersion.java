package dev.proef.core.hurl;

/** The word that starts a response. */
public enum HurlVersion implements HurlKeyword {
  ANY("HTTP", "Starts the expected response, in any HTTP version; the status `*` accepts any."),
  HTTP_1_0("HTTP/1.0", "Starts the expected response, which must be HTTP/1.0."),
  HTTP_1_1("HTTP/1.1", "Starts the expected response, which must be HTTP/1.1."),
  HTTP_2("HTTP/2", "Starts the expected response, which must be HTTP/2."),
  HTTP_3("HTTP/3", "Starts the expected response, which must be HTTP/3.");

  private final String spelling;
  private final String help;

  HurlVersion(String spelling, String help) {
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
