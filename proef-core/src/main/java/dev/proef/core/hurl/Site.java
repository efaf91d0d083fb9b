package dev.proef.core.hurl;

import dev.proef.core.text.Span;

/**
 * Where a hole stands in Hurl text.
 *
 * @param outer the URL, value or body that holds it; its own span where there is none
 * @param header the header that it is sent in, or else nothing; credentials and cookies count for
 *     the headers that Hurl makes of them
 * @param field the name that a request sends it under, or else nothing
 * @param option whether it is in an option other than {@code variable}
 * @param templated whether Hurl fills in placeholders here
 */
public record Site(
    Kind kind,
    Span span,
    Span outer,
    String header,
    String field,
    boolean option,
    boolean templated) {
  /** What Hurl makes of the text in a place. */
  public enum Kind {
    COMMENT,
    URL,
    /** The name of a header or a cookie that is sent. */
    HEADER_NAME,
    PARAMETER_NAME,
    USER_NAME,
    CAPTURE_NAME,
    /** The name of a multipart field, or of an expected header. */
    KEY,
    /** The value of a header that is sent. */
    HEADER,
    /** The value of one cookie, in {@code [Cookies]}. */
    COOKIE,
    /** The value of one cookie, in a {@code Cookie} header. */
    COOKIE_IN_HEADER,
    /** A value in {@code [Query]} or {@code [Form]}, which Hurl percent-encodes. */
    PARAMETER,
    /** Any other unquoted text up to the end of its line. */
    LINE,
    /** The unquoted value of a {@code variable} option. */
    DEFINITION,
    FILE_NAME,
    QUOTED,
    BACKTICKS,
    JSON_STRING,
    /** A string in fenced JSON or GraphQL, where Hurl escapes nothing. */
    FENCED_STRING,
    /** Fenced text that has no escapes. */
    FENCED,
    GRAPHQL_BLOCK,
    XML_TEXT,
    XML_ATTRIBUTE,
    XML_CDATA,

    METHOD,
    /** Inside the braces of a placeholder. */
    VARIABLE_NAME,
    /** After a backslash. */
    ESCAPE,
    REGEX,
    /** After {@code hex,} or {@code base64,}. */
    BYTES,
    /** A status, or the value of a predicate, filter or option. */
    OPERAND,
    JSON_VALUE,
    FENCED_VALUE,
    GRAPHQL_VALUE,
    /** In a tag, or outside the root element. */
    XML_MARKUP,
    /** A line of its own: a body, or any number of lines. */
    WHOLE_LINE,
    /** On a line that cannot be read until a hole is filled. */
    UNREAD;

    /** Whether Hurl expects syntax here, and not text. */
    public boolean isSyntax() {
      return compareTo(METHOD) >= 0;
    }

    /** Whether the sites after this one are guesses. */
    public boolean hidesTheRest() {
      return this == WHOLE_LINE || this == UNREAD;
    }
  }

  /** Whether nothing comes before it in what holds it. */
  public boolean opens() {
    return span.start() == outer.start();
  }

  public boolean closes() {
    return span.end() == outer.end();
  }
}
