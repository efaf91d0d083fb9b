package dev.proef.core.emit;

import dev.proef.core.template.Credentials;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Transform;
import dev.proef.core.text.ShellWords;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The word from which a POSIX shell works out a hidden value, so that no command holds it. The
 * shell refuses to go on, and names the variable, if one has not been exported.
 */
public final class HiddenShellWords {
  private static final String STRING =
      "k=index(\"\\b\\t\\n\\f\\r\",s);"
          + "if(k)printf(\"\\\\%s\",substr(\"btnfr\",k,1));"
          + "else printf(c==QUOTE||c==92?\"\\\\%c\":c<32?\"\\\\u%04X\":\"%c\",c)";
  private static final String CONCAT =
      "if(c==%d)printf(\"%%c, %%c%%c%%c, %%c\",c,%d,c,%<d,c);else printf(\"%%c\",c)";
  private static final String XML =
      "printf(c<32||c==34||c==38||c==39||c==60||c==62?\"&#%d;\":\"%c\",c)";

  private HiddenShellWords() {}

  public static String of(HiddenValue value) {
    String name = value.name().replaceAll("\\W", "_");
    String word =
        switch (value.source()) {
          case SECRET -> "\"${" + Credentials.variable(value.name(), any -> false) + "?}\"";
          case ENVIRONMENT -> "\"${" + name + "?}\"";
          case GLOBAL ->
              "\"${PROEF_GLOBAL_%s?export the saved global %s}\""
                  .formatted(name.toUpperCase(Locale.ROOT), name);
          case TEXT -> ShellWords.join(List.of(value.name()));
          case STRETCH -> of(value.parts().get(0));
          case JOINED ->
              value.parts().stream().map(HiddenShellWords::of).collect(Collectors.joining());
        };
    // One pipeline, since each `$(…)` drops the line breaks at the end of its output.
    StringJoiner filters = new StringJoiner("|");
    if (value.source() == HiddenValue.Source.STRETCH) {
      filters.add(inside(value.margins()));
    }
    value.transforms().stream()
        .map(HiddenShellWords::filter)
        .filter(it -> !it.isEmpty())
        .forEach(filters::add);
    return filters.length() == 0 ? word : piped(word, filters.toString());
  }

  private static String piped(String word, String filter) {
    return "\"$(printf %s " + word + "|" + filter + ")\"";
  }

  private static String inside(HiddenValue.Margins margins) {
    return eachByte(
        "b[n++]=s",
        "END{for(i=%d;i<n-%d;i++)printf(\"%%s\",b[i])}"
            .formatted(margins.before(), margins.after()));
  }

  private static String filter(Transform transform) {
    return switch (transform) {
      case PERCENT -> percent("");
      case PATH -> percent("||c==47");
      case JSON -> eachByte(STRING.replace("QUOTE", "34"));
      case JSONPATH -> eachByte(STRING.replace("QUOTE", "39"));
      case XPATH -> eachByte(CONCAT.formatted(39, 34));
      case XPATH_QUOTED -> eachByte(CONCAT.formatted(34, 39));
      case XML -> eachByte(XML);
      case BASE64 -> "base64|tr -d '\\n'";
      case SEGMENT, COOKIE -> "";
    };
  }

  private static String percent(String alsoKept) {
    return eachByte("printf(s~/[A-Za-z0-9._~-]/" + alsoKept + "?\"%c\":\"%%%02X\",c)");
  }

  private static String eachByte(String statement) {
    return eachByte(statement, "");
  }

  /** Runs awk on the number {@code c} and the character {@code s} of each byte. */
  private static String eachByte(String statement, String atEnd) {
    return "od -An -v -tu1|LC_ALL=C awk '{for(i=1;i<=NF;i++){c=$i+0;s=sprintf(\"%c\",c);"
        + statement
        + "}}"
        + atEnd
        + "'";
  }
}
