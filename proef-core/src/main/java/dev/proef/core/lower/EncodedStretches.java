package dev.proef.core.lower;

import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Transform;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.PercentEncoding;
import java.util.ArrayList;
import java.util.List;

/**
 * Percent-encodes only some stretches of a credential, for one that brings URL syntax of its own,
 * such as a query or an escape, which encoding it as a whole would destroy.
 */
final class EncodedStretches {
  private EncodedStretches() {}

  /**
   * The piece whose variable holds the encoded text.
   *
   * @param encoded its text with some characters percent-encoded, but none of its own escapes
   */
  static Piece of(Piece piece, MappedText encoded) {
    String text = piece.text().text();
    HiddenValue whole = HiddenVariables.value(piece);
    List<HiddenValue> parts = new ArrayList<>();
    int at = 0;
    for (int i = 0; i < text.length(); ) {
      int start = i;
      boolean escaped = isEscaped(text, i, encoded.text(), at);
      while (i < text.length() && isEscaped(text, i, encoded.text(), at) == escaped) {
        String c = Character.toString(text.codePointAt(i));
        at += (escaped ? PercentEncoding.percent(c) : c).length();
        i += c.length();
      }
      HiddenValue stretch = whole.stretch(text, start, i);
      parts.add(escaped ? stretch.then(Transform.PERCENT) : stretch);
    }
    return Piece.made(encoded, piece.from(), null, HiddenValue.joined(parts));
  }

  private static boolean isEscaped(String text, int i, String encoded, int at) {
    return encoded.charAt(at) == '%' && !text.regionMatches(i, encoded, at, 3);
  }
}
