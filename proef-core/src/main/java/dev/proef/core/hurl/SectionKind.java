package dev.proef.core.hurl;

/** A section of a request or response. Its spelling has no brackets. */
public enum SectionKind implements HurlKeyword {
  QUERY("Query", "QueryStringParams", "Parameters to encode into the URL."),
  FORM("Form", "FormParams", "Fields to send as a URL-encoded form."),
  MULTIPART("Multipart", "MultipartFormData", "Fields and files to send as a multipart form."),
  COOKIES("Cookies", "Cookies", "Cookies to send with this request only."),
  BASIC_AUTH("BasicAuth", "BasicAuth", "A `user: password` line for Basic authentication."),
  OPTIONS("Options", "Options", "Settings for this request."),
  CAPTURES("Captures", "Captures", "Values to keep from the response, as `name: query`."),
  ASSERTS("Asserts", "Asserts", "Checks on the response, as a query and a predicate.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  private final String longSpelling;

  SectionKind(String spelling, String longSpelling, String help) {
    this.description = new Description(spelling, help);
    this.longSpelling = longSpelling;
  }

  @Override
  public Description description() {
    return description;
  }

  /** The other name that Hurl accepts, or the same one. */
  public String longSpelling() {
    return longSpelling;
  }

  public boolean inResponse() {
    return this == CAPTURES || this == ASSERTS;
  }
}
