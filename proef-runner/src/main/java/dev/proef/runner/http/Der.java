package dev.proef.runner.http;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Just enough ASN.1 to walk a name and to wrap a private key. Input comes from the JDK. */
@SuppressWarnings("ArrayRecordComponent")
record Der(int tag, byte[] content) {
  static final int INTEGER = 0x02;
  static final int OCTETS = 0x04;
  static final int SEQUENCE = 0x30;

  static Der parse(byte[] encoded) {
    return new Der(SEQUENCE, encoded).children().get(0);
  }

  static Der sequence(Der... children) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (Der child : children) {
      content.writeBytes(child.encode());
    }
    return new Der(SEQUENCE, content.toByteArray());
  }

  List<Der> children() {
    List<Der> children = new ArrayList<>();
    for (int at = 0; at < content.length; ) {
      int childTag = content[at++] & 0xff;
      int length = content[at++] & 0xff;
      if (length > 0x7f) {
        int digits = length & 0x7f;
        length = new BigInteger(1, content, at, digits).intValueExact();
        at += digits;
      }
      children.add(new Der(childTag, Arrays.copyOfRange(content, at, at + length)));
      at += length;
    }
    return children;
  }

  byte[] encode() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (content.length <= 0x7f) {
      out.write(content.length);
    } else {
      int digits = (39 - Integer.numberOfLeadingZeros(content.length)) / 8;
      out.write(0x80 | digits);
      for (int digit = digits - 1; digit >= 0; digit--) {
        out.write(content.length >> (8 * digit));
      }
    }
    out.writeBytes(content);
    return out.toByteArray();
  }
}
