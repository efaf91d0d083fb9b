package dev.proef.core.hurl;

/** What a query reads from a response. */
public enum QueryKind implements HurlKeyword {
  STATUS("status", "The status code."),
  VERSION("version", "The HTTP version, as text such as `1.1`."),
  URL("url", "The URL that answered, after any redirects."),
  IP("ip", "The address of the server that answered."),
  HEADER("header", "The value of the named header; a list if it came more than once."),
  COOKIE("cookie", "The named cookie, or with `name[Attribute]` one of its attributes."),
  CERTIFICATE("certificate", "A field of the server's certificate."),
  BODY("body", "The body, decompressed and decoded as text."),
  BYTES("bytes", "The body's bytes, decompressed."),
  RAWBYTES("rawbytes", "The body's bytes as they arrived, still compressed."),
  JSONPATH("jsonpath", "What a JSONPath selects in the body: nothing, one value or a list."),
  XPATH("xpath", "What an XPath 1.0 expression selects in an XML or HTML body."),
  REGEX("regex", "The first group of a regex's first match in the body."),
  SHA256("sha256", "The SHA-256 digest of the body."),
  MD5("md5", "The MD5 digest of the body."),
  REDIRECTS("redirects", "The redirects that were followed, as a list."),
  VARIABLE("variable", "The value of the named variable."),
  DURATION("duration", "How long the exchange took, in milliseconds.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  QueryKind(String spelling, String help) {
    this.description = new Description(spelling, help);
  }

  @Override
  public Description description() {
    return description;
  }
}
