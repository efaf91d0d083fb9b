package dev.proef.runner.hurlengine;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Percent-encoding, as Hurl's URL queries and filters do it. */
final class Urls {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Urls() {}

  /** Encodes everything but unreserved characters and the slash. */
  static String encode(String text) {
    return encode(text, c -> Character.isLetterOrDigit(c) || "-._~/".indexOf(c) >= 0);
  }

  /** Decodes what is well-formed, and keeps the rest, {@code +} included. */
  static String decode(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream decoded = new ByteArrayOutputStream();
    int i = 0;
    while (i < bytes.length) {
      if (bytes[i] == '%'
          && i + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[i + 1])
          && HexFormat.isHexDigit(bytes[i + 2])) {
        decoded.write(
            HexFormat.fromHexDigit(bytes[i + 1]) << 4 | HexFormat.fromHexDigit(bytes[i + 2]));
        i += 3;
      } else {
        decoded.write(bytes[i++]);
      }
    }
    return decoded.toString(StandardCharsets.UTF_8);
  }

  static boolean isHttp(String url) {
    return url.matches("(?s)https?://+[^/?#\\s]+([/?#].*)?");
  }

  /** The first value of a query parameter, read as a form field. */
  static Optional<String> parameter(String url, String name) {
    String[] parts = url.split("#", 2)[0].split("\\?", 2);
    return Arrays.stream(parts.length < 2 ? new String[0] : parts[1].replace('+', ' ').split("&"))
        .map(pair -> pair.split("=", 2))
        .filter(pair -> decode(pair[0]).equals(name))
        .findFirst()
        .map(pair -> pair.length < 2 ? "" : decode(pair[1]));
  }

  /** A URL that was sent, as a browser would show it: Hurl sends some characters unencoded. */
  static String normalized(String url) {
    String[] parts = url.split("\\?", 2);
    return encode(parts[0], c -> " \"<>`{}".indexOf(c) < 0)
        + (parts.length < 2 ? "" : "?" + encode(parts[1], c -> " \"<>'".indexOf(c) < 0));
  }

  private static String encode(String text, IntPredicate keepsAscii) {
    StringBuilder encoded = new StringBuilder();
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      if (b >= 0 && keepsAscii.test(b)) {
        encoded.append((char) b);
      } else {
        encoded.append('%').append(HEX.toHexDigits(b));
      }
    }
    return encoded.toString();
  }
}
