package dev.proef.runner.report;

import java.math.BigDecimal;
import java.util.Locale;

/** A page under construction. Markup and text enter by different doors, and text is escaped. */
final class Html {
  private final StringBuilder page = new StringBuilder();

  /** Markup of our own. */
  Html raw(String markup) {
    page.append(markup);
    return this;
  }

  Html text(Object text) {
    return raw(Plain.markup(text.toString()));
  }

  /** A start tag, with attribute names and values in turn. */
  Html open(String tag, String... attributes) {
    page.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      raw(" ").raw(attributes[i]).raw("=\"").text(attributes[i + 1]).raw("\"");
    }
    return raw(">");
  }

  Html close(String tag) {
    return raw("</").raw(tag).raw(">");
  }

  /** An element that holds only text. */
  Html leaf(String tag, Object text, String... attributes) {
    return open(tag, attributes).text(text).close(tag);
  }

  @Override
  public String toString() {
    return page.toString();
  }

  /** {@code 85 ms}, {@code 1.20 s} or {@code 3 min 5 s}. */
  static String time(long ms) {
    if (ms < 1000) {
      return ms + " ms";
    }
    return ms < 60_000
        ? String.format(Locale.ROOT, "%.2f s", ms / 1000.0)
        : ms / 60_000 + " min " + ms % 60_000 / 1000 + " s";
  }

  static String percent(long part, long whole) {
    return BigDecimal.valueOf(part * 100_000 / Math.max(whole, 1), 3) + "%";
  }
}
