package dev.proef.core.engine;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.proef.core.text.JsonString;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;

/** How values are written out. */
final class ValueText {
  private ValueText() {}

  static String of(Value value) {
    if (value instanceof Value.Text text) {
      return JsonString.quoted(text.value());
    } else if (value instanceof Value.Bytes bytes) {
      return "hex," + HexFormat.of().formatHex(bytes.value()) + ";";
    } else if (value instanceof Value.Items list) {
      return list.items().stream().map(ValueText::of).collect(Collectors.joining(",", "[", "]"));
    } else if (value instanceof Value.Members object) {
      return object.members().entrySet().stream()
          .map(member -> JsonString.quoted(member.getKey()) + ":" + of(member.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    } else if (value instanceof Value.NodeSet nodes) {
      return nodes.size() + (nodes.size() == 1 ? " node" : " nodes");
    } else if (value instanceof Value.Regex regex) {
      return "/" + regex.pattern() + "/";
    } else if (value instanceof Value.Redirect hop) {
      return hop.status() + " to " + hop.location();
    }
    return value.rendered().orElse("present");
  }

  static String decimal(double number) {
    if (Double.isNaN(number)) {
      return "NaN";
    } else if (Double.isInfinite(number)) {
      return number > 0 ? "inf" : "-inf";
    } else if (number == 0) {
      return Double.toString(number);
    }
    // Java 17's own Double.toString does not always give the shortest digits.
    String digits = NumberOutput.toString(number, true);
    String plain = new BigDecimal(digits).stripTrailingZeros().toPlainString();
    return plain.contains(".") ? plain : plain + ".0";
  }

  static String timestamp(Instant instant) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
        .format(instant.atOffset(ZoneOffset.UTC));
  }
}
