package dev.proef.core.hurl;

/** What a {@code cookie} query can read, in brackets after the name. */
public enum CookieAttribute implements HurlKeyword {
  VALUE("Value", "The cookie's value."),
  EXPIRES("Expires", "The date at which the cookie expires."),
  MAX_AGE("Max-Age", "The cookie's lifetime in seconds."),
  DOMAIN("Domain", "The domain that the cookie is for."),
  PATH("Path", "The path that the cookie is for."),
  SECURE("Secure", "Exists if the cookie is only for HTTPS."),
  HTTP_ONLY("HttpOnly", "Exists if scripts may not read the cookie."),
  SAME_SITE("SameSite", "The cookie's cross-site policy.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  CookieAttribute(String spelling, String help) {
    this.description = new Description(spelling, help);
  }

  @Override
  public Description description() {
    return description;
  }
}
