package dev.proef.core.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Packs with many macros in every style of YAML, and what people type into them. */
public final class LongPacks {
  /** Each takes its own number, and that of another macro. */
  private static final List<String> BODIES =
      List.of(
          "    steps:\n      - hurl: |\n          GET ${url:base}/%1$d?v=${v}\n          HTTP 200\n          [Asserts]\n          jsonpath \"$.id\" == 1\n",
          "    steps:\n    - hurl: |+\n        GET ${url:base}/é🚀/${v}\n        HTTP *\n\n",
          "    steps:\n      - ref: drop\n        bind:\n          id: ${v}\n\n",
          "    steps: [{ use: m%2$d, with: { v: '1' } }]\n",
          "    steps:\n      - use: note\n        with: { text: \"${v}\" }\n# A comment, which isn't indented\n",
          "    description: >-\n      Folded\n      text for the users'\n    expect:\n      - status: ${v} # why\n  # Another\n",
          "    description: \"two\n      lines\"\n    expect:\n      - matches: { id: \"${v}\",\n          list: [1, 2] }\n",
          "    steps:\n      - hurl: GET ${url:base}/${gen:size}\n        saveAs: {}\n");

  private static final List<String> RARE =
      List.of(
          "    defaults: &d { v: x }\n    steps:\n      - use: drop\n",
          "    defaults: *d\n    steps:\n      - use: drop\n",
          "    description: \"not\n  indented: enough\"\n    steps: [\n  { use: drop }\n  ]\n",
          "    <<: { steps: [{ use: drop }] }\n",
          "    description: ends in a quote\"\n    steps:\n      - use: drop\n");

  private static final List<String> TYPED =
      List.of(
          " ",
          "  ",
          "\n",
          "\r",
          "\t",
          ":",
          ": ",
          "{",
          "}",
          "[",
          "]",
          "\"",
          "'",
          "x",
          "1",
          "2",
          "- ",
          "#",
          "|",
          "? ",
          "&d ",
          "*d",
          "${",
          "\u00a0",
          "\n---\n",
          "\nmacros:\n",
          "\nactors:\n",
          "\n  m3:\n",
          "\n  <<:\n",
          "\n  <<: *d\n",
          "\n  new");

  private LongPacks() {}

  /**
   * Has the macros with numbers in a range, each with the pattern <code>step N takes {v}</code>.
   */
  public static String pack(Random random, int from, int to) {
    StringBuilder macros = new StringBuilder("macros:\n");
    boolean anchored = false;
    for (int i = from; i < to; i++) {
      String body = pick(random, random.nextInt(10) == 0 ? RARE : BODIES);
      anchored |= body.contains("&d");
      macros.append("  m" + i + ":\n    match: step " + i + " takes {v}\n    params: [v]\n");
      macros.append(
          (body.contains("*d") && !anchored ? BODIES.get(0) : body)
              .formatted(i, random.nextInt(30)));
    }
    List<String> parts = new ArrayList<>(List.of(macros.toString()));
    if (macros.indexOf("ref:") >= 0) {
      parts.add("bind:\n  base: ${url:base}\n");
    }
    if (random.nextBoolean()) {
      parts.add("actors:\n  a" + from + ":\n    headers: { X-Who: \"a\" }\n");
    }
    Collections.shuffle(parts, random);
    String text = (random.nextInt(4) == 0 ? "\uFEFF" : "") + String.join("", parts);
    return random.nextInt(4) == 0 ? text.replace("\n", "\r\n") : text;
  }

  /** The text after one edit. */
  public static String typo(Random random, String text) {
    int at = random.nextInt(text.length() + 1);
    int start = text.lastIndexOf('\n', at - 1) + 1;
    int end = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at) + 1;
    int value =
        Math.min(text.indexOf(": ", at) < 0 ? at : text.indexOf(": ", at) + 2, text.length());
    int digit = text.indexOf('1', at);
    return switch (random.nextInt(10)) {
      case 0, 1 -> replace(text, at, at, pick(random, TYPED));
      case 2 -> replace(text, start, start, pick(random, TYPED));
      case 3 -> replace(text, value, value, pick(random, TYPED));
      case 4 -> replace(text, at, at + 1 + random.nextInt(random.nextBoolean() ? 3 : 300), "");
      case 5 -> replace(text, start, end, "");
      case 6 -> replace(text, start, start, text.substring(start, end));
      case 7 -> replace(text, at, Math.max(at, end - 1), "");
      default -> digit < 0 ? text : replace(text, digit, digit + 1, pick(random, List.of("", "2")));
    };
  }

  private static String replace(String text, int from, int to, String with) {
    return text.substring(0, from) + with + text.substring(Math.min(to, text.length()));
  }

  private static String pick(Random random, List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
