package dev.proef.core.hurl;

/** The common methods. A request may use any other word in capitals. */
public enum HurlMethod implements HurlKeyword {
  GET("GET", "Reads a resource."),
  POST("POST", "Submits data."),
  PUT("PUT", "Replaces a resource."),
  PATCH("PATCH", "Changes part of a resource."),
  DELETE("DELETE", "Removes a resource."),
  HEAD("HEAD", "Reads a resource's headers only."),
  OPTIONS("OPTIONS", "Asks what a resource allows.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  HurlMethod(String spelling, String help) {
    this.description = new Description(spelling, help);
  }

  @Override
  public Description description() {
    return description;
  }
}
