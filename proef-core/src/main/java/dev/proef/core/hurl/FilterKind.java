package dev.proef.core.hurl;

/** A step that turns one value into another, between a query and its predicate. */
public enum FilterKind implements HurlKeyword {
  BASE64_DECODE("base64Decode", "Base64 text to bytes."),
  BASE64_ENCODE("base64Encode", "Bytes to Base64 text."),
  BASE64_URL_SAFE_DECODE("base64UrlSafeDecode", "URL-safe Base64 text to bytes."),
  BASE64_URL_SAFE_ENCODE("base64UrlSafeEncode", "Bytes to URL-safe Base64 text."),
  CHARSET_DECODE("charsetDecode", "Bytes to text, in the named charset."),
  COUNT("count", "How many items there are."),
  DATE_FORMAT("dateFormat", "A date as text, in a format such as `%Y-%m-%d`."),
  DAYS_AFTER_NOW("daysAfterNow", "Whole days from now until a date."),
  DAYS_BEFORE_NOW("daysBeforeNow", "Whole days from a date until now."),
  DECODE("decode", "The older name of `charsetDecode`."),
  FIRST("first", "The first item."),
  FORMAT("format", "The older name of `dateFormat`."),
  HTML_ESCAPE("htmlEscape", "Text with HTML's special characters escaped."),
  HTML_UNESCAPE("htmlUnescape", "Text with HTML's character references resolved."),
  JSONPATH("jsonpath", "What a JSONPath selects in JSON text."),
  LAST("last", "The last item."),
  LOCATION("location", "The URL that a redirect led to."),
  NTH("nth", "The item at an index from 0; a negative one counts from the end."),
  REGEX("regex", "The first group of a regex's first match."),
  REPLACE("replace", "Text with each occurrence of one string replaced by another."),
  REPLACE_REGEX(
      "replaceRegex", "Text with each match of a regex replaced; `$1` stands for a group."),
  SPLIT("split", "The list of parts between a separator."),
  TO_DATE("toDate", "Text as a date, read in a format such as `%+`."),
  TO_FLOAT("toFloat", "Text or a number as a float."),
  TO_HEX("toHex", "Bytes as hexadecimal text."),
  TO_INT("toInt", "Text or a number as an integer."),
  TO_STRING("toString", "A value as text."),
  URL_DECODE("urlDecode", "Text with its `%xx` escapes resolved."),
  URL_ENCODE("urlEncode", "Text percent-encoded, except for `/`."),
  URL_QUERY_PARAM("urlQueryParam", "The named query parameter of a URL."),
  UTF8_DECODE("utf8Decode", "UTF-8 bytes to text."),
  UTF8_ENCODE("utf8Encode", "Text to UTF-8 bytes."),
  XPATH("xpath", "What an XPath 1.0 expression selects in XML or HTML text.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  FilterKind(String spelling, String help) {
    this.description = new Description(spelling, help);
  }

  @Override
  public Description description() {
    return description;
  }

  @Override
  public boolean superseded() {
    return this == DECODE || this == FORMAT;
  }
}
