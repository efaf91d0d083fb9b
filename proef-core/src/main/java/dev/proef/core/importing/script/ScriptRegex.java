package dev.proef.core.importing.script;

import dev.proef.core.importing.script.Term.RegexTerm;
import dev.proef.core.regex.InvalidRegex;
import dev.proef.core.regex.LinearRegex;

/** Turns a JavaScript regex into Hurl's dialect, where classes such as {@code \d} are Unicode. */
final class ScriptRegex {
  private ScriptRegex() {}

  static RegexTerm translate(String source, String flags) {
    Untranslatable.unless(flags.matches("[gimsu]*"));
    String modes = flags.replaceAll("[gu]", "");
    StringBuilder out = new StringBuilder(modes.isEmpty() ? "" : "(?" + modes + ")");
    boolean inClass = false;
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      if (c == '.' && !inClass && !flags.contains("s")) {
        // Hurl's dot would also match a carriage return.
        out.append("[^\\r\\n]");
        continue;
      }
      if (c != '\\' || i + 1 == source.length()) {
        out.append(inClass && c == '[' ? "\\[" : String.valueOf(c));
        inClass = c == '[' || (inClass && c != ']');
        continue;
      }
      char escaped = source.charAt(++i);
      if (escaped == 'd' || escaped == 'w') {
        String range = escaped == 'd' ? "0-9" : "_0-9A-Za-z";
        out.append(inClass ? range : "[" + range + "]");
        if (inClass && source.startsWith("-", i + 1)) {
          out.append('\\');
        }
      } else {
        out.append(escaped == '/' ? "/" : "\\" + escaped);
      }
    }
    try {
      LinearRegex.check(out.toString());
    } catch (InvalidRegex e) {
      throw new Untranslatable();
    }
    return new RegexTerm(out.toString());
  }
}
