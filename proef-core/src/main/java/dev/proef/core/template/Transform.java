package dev.proef.core.template;

import dev.proef.core.text.JsonString;
import dev.proef.core.text.PercentEncoding;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;

/** What is done to a value that Hurl reads from a variable, where Hurl would not do it itself. */
public enum Transform {
  /** Percent-encoding of all but {@code A-Za-z0-9-._~}. */
  PERCENT("_urlencoded"),
  /** The same, but for slashes. */
  PATH("_path"),
  /** The inside of a JSON string. */
  JSON("_json"),
  /** The inside of a JSONPath string in single quotes. One in double quotes is a JSON string. */
  JSONPATH("_jsonpath"),
  /**
   * The inside of an XPath string in single quotes. XPath has no escapes, so each such quote cuts
   * the string into further arguments of a {@code concat} around it.
   */
  XPATH("_xpath"),
  /** The same in double quotes. */
  XPATH_QUOTED("_xpath_quoted"),
  /** XML content or an attribute's value. */
  XML("_xml"),
  BASE64("_base64"),
  /** No change; the value is a whole segment of a path, or several. */
  SEGMENT(""),
  /** No change; the value is part of one cookie. */
  COOKIE("");

  private final String suffix;

  Transform(String suffix) {
    this.suffix = suffix;
  }

  /** What it adds to the name of a variable. */
  public String suffix() {
    return suffix;
  }

  public String apply(String text) {
    return switch (this) {
      case PERCENT -> PercentEncoding.percent(text);
      case PATH -> PercentEncoding.percent(text, "/");
      case JSON -> JsonString.escaped(text);
      case JSONPATH -> JsonString.escaped(text).replace("\\\"", "\"").replace("'", "\\'");
      case XPATH -> text.replace("'", "', \"'\", '");
      case XPATH_QUOTED -> text.replace("\"", "\", '\"', \"");
      case XML -> xml(text);
      case BASE64 -> Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
      case SEGMENT, COOKIE -> text;
    };
  }

  /** Why a text cannot take this, to read after the name of its value. */
  public Optional<String> objection(String text) {
    if (this == SEGMENT
        && (text.matches("/*") || ("/" + text + "/").matches("(?s).*/\\.\\.?/.*"))) {
      return Optional.of("is empty, `.` or `..`, which would change the URL's path");
    }
    return this == COOKIE && text.contains(";")
        ? Optional.of("has a semicolon, which would end its cookie")
        : Optional.empty();
  }

  private static String xml(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      out.append(c < ' ' || "<>&\"'".indexOf(c) >= 0 ? "&#" + (int) c + ";" : c);
    }
    return out.toString();
  }
}
