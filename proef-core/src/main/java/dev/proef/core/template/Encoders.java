package dev.proef.core.template;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;

/** The encodings that a reference can ask for. */
public final class Encoders {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Encoders() {}

  static String encode(Namespace encoder, String text) {
    return switch (encoder) {
      case BASE64 -> Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
      case JSON -> json(text);
      case URLENCODE -> percent(text);
      default -> throw new IllegalArgumentException("not an encoder: " + encoder);
    };
  }

  /**
   * The inside of a JSON string. Text that would start a {@code ${…}} or a Hurl placeholder has its
   * brace escaped, so that neither tier expands it.
   */
  public static String json(String text) {
    String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(text));
    return quoted.replace("{{", "\\u007b\\u007b").replace("${", "$\\u007b");
  }

  /** Percent-encodes all but {@code A-Za-z0-9-._~}. */
  public static String percent(String text) {
    return percent(text, "");
  }

  /** As above, but the ASCII characters in {@code kept} stay too. */
  public static String percent(String text, String kept) {
    StringBuilder out = new StringBuilder();
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      if (b > 0
          && (Character.isLetterOrDigit(b) || "-._~".indexOf(b) >= 0 || kept.indexOf(b) >= 0)) {
        out.append((char) b);
      } else {
        out.append('%').append(HEX.toHexDigits(b));
      }
    }
    return out.toString();
  }
}
