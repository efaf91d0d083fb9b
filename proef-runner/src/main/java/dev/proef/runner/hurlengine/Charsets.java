package dev.proef.runner.hurlengine;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Charsets as browsers and Hurl have them, by the WHATWG Encoding Standard. */
final class Charsets {
  /** The standard reads each of these as a larger relative. */
  private static final Map<String, String> WIDENED =
      Map.ofEntries(
          Map.entry("US-ASCII", "windows-1252"),
          Map.entry("ISO-8859-1", "windows-1252"),
          Map.entry("ISO-8859-9", "windows-1254"),
          Map.entry("TIS-620", "x-windows-874"),
          Map.entry("x-iso-8859-11", "x-windows-874"),
          Map.entry("GB2312", "GB18030"),
          Map.entry("GBK", "GB18030"),
          Map.entry("Shift_JIS", "windows-31j"),
          Map.entry("EUC-KR", "x-windows-949"),
          Map.entry("Big5", "Big5-HKSCS"),
          Map.entry("UTF-16", "UTF-16LE"));

  /** Labels that Java lacks. */
  private static final Map<String, String> LABELS =
      Map.of(
          "macintosh", "x-MacRoman",
          "mac", "x-MacRoman",
          "x-mac-roman", "x-MacRoman",
          "x-mac-cyrillic", "x-MacCyrillic",
          "iso-8859-8-i", "ISO-8859-8",
          "iso88591", "ISO-8859-1",
          "x-gbk", "GBK",
          "chinese", "GBK",
          "korean", "EUC-KR",
          "ucs-2", "UTF-16LE");

  private static final Pattern STANDARD =
      Pattern.compile(
          "UTF-8|UTF-16[LB]E|ISO-8859-\\d+|windows-(125\\d|31j)|x-windows-(874|949)|KOI8-[RU]|IBM866"
              + "|x-Mac(Roman|Cyrillic)|GB18030|Big5-HKSCS|EUC-JP|ISO-2022-JP");

  private Charsets() {}

  static Optional<Charset> labelled(String label) {
    String name = label.strip().toLowerCase(Locale.ROOT);
    if (name.equals("utf-8")) {
      return Optional.of(StandardCharsets.UTF_8);
    }
    try {
      String canonical = Charset.forName(LABELS.getOrDefault(name, name)).name();
      return Optional.of(Charset.forName(WIDENED.getOrDefault(canonical, canonical)))
          .filter(charset -> STANDARD.matcher(charset.name()).matches());
    } catch (IllegalArgumentException unknown) {
      return Optional.empty();
    }
  }

  /** The text, with any byte order mark; empty if a byte does not belong. */
  static Optional<String> decode(byte[] bytes, Charset charset) {
    if (charset.equals(StandardCharsets.UTF_8)) {
      // The usual case, without a buffer of twice the body's size.
      String text = new String(bytes, charset);
      return text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(charset), bytes)
          ? Optional.of(text)
          : Optional.empty();
    }
    boolean codePage = charset.name().matches("windows-125\\d|x-windows-874");
    CharsetDecoder decoder = charset.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    while (decoder.decode(in, out, true).isError()) {
      // Where a Windows code page has a gap among the C1 controls, the standard keeps the control.
      int stray = in.get() & 0xff;
      if (!codePage || stray > 0x9f) {
        return Optional.empty();
      }
      out.put((char) stray);
    }
    return Optional.of(out.flip().toString());
  }
}
