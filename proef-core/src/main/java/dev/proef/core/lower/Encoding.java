package dev.proef.core.lower;

import dev.proef.core.gen.Datum;
import dev.proef.core.hurl.Slot;
import dev.proef.core.template.Encoders;
import dev.proef.core.template.Holes;
import dev.proef.core.template.Namespace;
import java.math.BigDecimal;
import java.util.Optional;

/** Writes one generated value for its site, so that it stays data there. */
final class Encoding {
  private static final String TOKEN = "[-!#$%&'*+.^_`|~0-9A-Za-z]+";

  private final Holes.Value value;
  private final Site site;

  Encoding(Holes.Value value, Site site) {
    this.value = value;
    this.site = site;
  }

  /** The kind of place that this is, if no generated value may stand in it. */
  Optional<String> forbiddenPlace() {
    String before = site.before();
    if (value.verbatim() || site.role() == Site.Role.COMMENT) {
      return Optional.empty();
    } else if (site.role() == Site.Role.URL && !pastHost(before)) {
      return Optional.of("the host of a URL");
    } else if (site.place() == Slot.FILE_NAME) {
      return Optional.of("the name of a file");
    } else if (site.role() == Site.Role.OPTION) {
      return Optional.of("an option other than `variable`");
    } else if (site.role() == Site.Role.CAPTURE_NAME
        || (site.role() == Site.Role.VARIABLE && !before.contains("="))
        || before.matches("(?s).*\\{\\{[^}\\n]*")) {
      return Optional.of("the name of a variable");
    }
    int backslashes = 0;
    while (backslashes < before.length()
        && before.charAt(before.length() - 1 - backslashes) == '\\') {
      backslashes++;
    }
    return backslashes % 2 == 1 ? Optional.of("an escape") : Optional.empty();
  }

  /**
   * The Hurl text.
   *
   * @throws Rejected when this value cannot be sent here
   */
  String write() {
    String text = value.datum().text();
    return switch (site.role()) {
      case COMMENT -> value.datum().json();
      case METHOD -> require(text.matches("[A-Z]+"), "is no HTTP method", text);
      case URL -> value.verbatim() ? Escapes.unquoted(text) : inUrl();
      case JSON_TEXT -> site.isInString() ? Escapes.json(unlessJsonEncoded()) : jsonValue();
      case GRAPHQL_TEXT ->
          site.isInString()
              ? Escapes.json(unlessJsonEncoded())
              : require(
                  value.datum().kind() != Datum.Kind.STRUCTURE,
                  "belongs in the query's `variables`",
                  jsonValue());
      case XML_TEXT ->
          require(
              text.codePoints().allMatch(Encoding::isXml),
              "has a character that XML cannot hold",
              Escapes.xml(text));
      default -> byPlace(text);
    };
  }

  private String byPlace(String text) {
    return switch (site.place()) {
      case JSON_STRING -> Escapes.json(unlessJsonEncoded());
      case JSON_VALUE -> value.verbatim() ? text : jsonValue();
      case QUOTED -> Escapes.quoted(unlessJsonEncoded());
      case BACKTICKS -> Escapes.quoted(text);
      case REGEX -> Escapes.regex(text);
      case KEY -> key(text);
      case FENCED -> fenced(text);
      case BARE -> bare(text);
      case LINE, URL, FILE_NAME -> line(text);
    };
  }

  /** Where the place asks for the same escapes as {@code ${json:…}}, they are applied once. */
  private String unlessJsonEncoded() {
    return (value.encoder() == Namespace.JSON ? value.plain() : value.datum()).text();
  }

  private String jsonValue() {
    return require(
        value.datum().kind() != Datum.Kind.NOT_JSON,
        "is not JSON",
        Escapes.jsonValue(value.datum()));
  }

  private String inUrl() {
    String text = value.datum().text();
    String before = site.before();
    String segment =
        before.substring(before.lastIndexOf('/') + 1) + text + site.after().split("[/?]", 2)[0];
    // Other holes of the segment may be empty too.
    boolean vanishes =
        !before.contains("?") && segment.replaceAll("\\$\\{_+}", "").matches("\\.{0,2}");
    return require(
        !vanishes || !text.matches("\\.{0,2}"),
        "is empty, `.` or `..`, which would change the URL's path",
        value.encoder() == Namespace.URLENCODE ? text : Encoders.percent(text));
  }

  private String key(String text) {
    if (site.role() == Site.Role.PARAMETER
        && !value.verbatim()
        && value.encoder() != Namespace.URLENCODE) {
      // Hurl encodes a parameter's value, but not its name.
      return Escapes.key(Encoders.percent(text));
    }
    if (site.role() == Site.Role.HEADER || site.role() == Site.Role.COOKIE) {
      return require(text.matches(TOKEN), "cannot name a header or a cookie", Escapes.key(text));
    }
    return require(
        site.role() != Site.Role.USER || !text.contains(":"),
        "has a colon, which ends a user's name",
        Escapes.key(text));
  }

  private String line(String text) {
    boolean header = site.role() == Site.Role.HEADER;
    if (value.verbatim()) {
      return Escapes.unquoted(text);
    } else if (site.role() == Site.Role.COOKIE
        || (header && site.before().matches("(?is)cookie\\s*:.*"))) {
      require(
          text.matches("[!-~&&[^\",;\\\\]]*"), "has a character that a cookie cannot hold", text);
    } else if (header) {
      require(
          text.chars().noneMatch(c -> c < ' ' || c == 0x7F)
              && !text.startsWith(" ")
              && !text.endsWith(" "),
          "has a control character or an outer space, which a header cannot hold",
          text);
    } else if (site.role() == Site.Role.VARIABLE) {
      return require(
          site.before().matches("[^=]*=\\s*") && site.after().isBlank(),
          "needs quotes around it here",
          literal());
    }
    return Escapes.unquoted(text);
  }

  /** Plain fenced text has no escapes. */
  private String fenced(String text) {
    String before = site.before();
    String around =
        before.substring(Math.max(0, before.length() - 1))
            + text
            + site.after().substring(0, Math.min(1, site.after().length()));
    boolean joinsHole = before.endsWith("_}") && text.startsWith("{");
    return require(
        !text.contains("`") && !around.contains("{{") && !joinsHole,
        "has a backtick or `{{`, which fenced text cannot escape",
        text);
  }

  private String bare(String text) {
    if (site.before().isBlank() && site.after().isBlank()) {
      return jsonValue();
    } else if (site.before().matches(".*\\b(hex|base64),\\s*\\S*")) {
      return require(text.matches("[A-Za-z0-9+/=]*"), "is neither hex nor base64", text);
    }
    // Inside a line that the parser gave up on, quotes of our own would end the author's.
    return site.isInString() ? Escapes.quoted(unlessJsonEncoded()) : literal();
  }

  private String literal() {
    Datum datum = value.datum();
    if (datum.kind() == Datum.Kind.TEXT) {
      return '"' + Escapes.quoted(datum.text()) + '"';
    }
    require(
        datum.kind() == Datum.Kind.SCALAR,
        "is no string, finite number, boolean or null, as Hurl needs here",
        "");
    if (!datum.text().matches("-?\\d.*e.*")) {
      return datum.text();
    }
    // Hurl has no exponents.
    String plain = new BigDecimal(datum.text()).toPlainString();
    return plain.contains(".") ? plain : plain + ".0";
  }

  private String require(boolean sendable, String otherwise, String written) {
    if (!sendable) {
      throw new Rejected(value.generator(), value.reference(), otherwise);
    }
    return written;
  }

  private static boolean pastHost(String url) {
    String rest = url.replaceFirst("^[^/?]*//", "");
    return rest.contains("/") || rest.contains("?");
  }

  private static boolean isXml(int c) {
    return c >= ' ' ? c != 0xFFFE && c != 0xFFFF : c == '\t' || c == '\n' || c == '\r';
  }
}
