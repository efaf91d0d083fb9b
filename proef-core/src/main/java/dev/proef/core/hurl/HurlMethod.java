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

  private final String spelling;
  private final String help;

  HurlMethod(String spelling, String help) {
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
