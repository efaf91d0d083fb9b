package dev.proef.runner.report;

import dev.proef.core.event.Fault;
import java.util.List;
import java.util.Random;

/** Texts that have broken report formats. */
final class Awkward {
  private static final List<String> PIECES =
      List.of(
          "<",
          ">",
          "&",
          "\"",
          "'",
          "]]>",
          "<!--",
          "</script>",
          "&amp;",
          "\0",
          "\u0007",
          "\u001b[31m",
          "\u001b",
          "\u009b",
          "\r",
          "\n",
          "\r\n",
          "\t",
          "\uffff",
          "\ufffe",
          "\ud800",
          "\udc00",
          "\u2028",
          "🚀",
          "é",
          "İ",
          "#",
          "\\",
          "|",
          "`",
          "``",
          "*",
          "[x](y)",
          "%",
          "%s",
          "::error::",
          ",",
          " ",
          "a");

  private Awkward() {}

  static String text(Random random) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(8); i >= 0; i--) {
      text.append(PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }

  /** A run with such text wherever a suite or a response can put it. */
  static Script run(long seed, int scenarios) {
    Random random = new Random(seed);
    Script script = new Script("ci").meta(text(random), text(random));
    for (int i = 0; i < scenarios; i++) {
      String name = i + text(random);
      script.file(text(random));
      switch (i % 4) {
        case 0 -> script.failsWith(name, Fault.TEST, text(random), text(random));
        case 1 -> script.failsWith(name, Fault.SYSTEM, text(random));
        case 2 -> script.skips(name, text(random));
        default -> script.cannotStart(name, text(random));
      }
    }
    return script;
  }
}
