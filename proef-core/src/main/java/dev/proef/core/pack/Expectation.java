package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.yaml.Node;
import org.jspecify.annotations.Nullable;

/** One item of {@code expect}: a status, assert lines, or both. */
public record Expectation(Node node, @Nullable MappedText status, @Nullable MappedText hurl) {
  public static boolean isStatus(String text) {
    return !text.isEmpty() && text.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  public static Diagnostic badStatus(String text, Location location) {
    return Code.BAD_STATUS.at(location, "`" + text + "` is not a status code");
  }
}
