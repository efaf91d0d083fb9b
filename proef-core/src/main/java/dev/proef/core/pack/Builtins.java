package dev.proef.core.pack;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;

/** The pack that every suite has. */
public final class Builtins {
  public static final FileId ID = new FileId("builtin:core.yaml");

  private static final String TEXT =
      """
      # The macros that every proef suite has. Each adds asserts to the previous request.
      macros:
        expectStatus:
          match: the response status is {status}
          description: The previous response has this status code.
          params: [status]
          expect:
            - status: ${status}
      """
          + shape("expectString", "a string", "isString")
          + shape("expectNumber", "a number", "isNumber")
          + shape("expectBoolean", "a boolean", "isBoolean")
          + shape("expectUuid", "a uuid", "isUuid")
          + shape("expectIsoDate", "an ISO date", "isIsoDate")
          + shape("expectPresent", "present", "exists")
          + shape("expectNonEmptyList", "a non-empty list", "isList", "count > 0");

  public static final Pack PACK = Pack.parse(new Source(ID, TEXT));

  private Builtins() {}

  private static String shape(String name, String ending, String... predicates) {
    StringBuilder macro = new StringBuilder();
    macro.append("\n  ").append(name).append(":\n");
    macro.append("    match: the value at {path} is ").append(ending).append('\n');
    macro
        .append("    description: The value at a JSONPath of the previous response is ")
        .append(ending)
        .append(".\n");
    macro.append("    params: [path]\n    expect:\n      - hurl: |\n");
    for (String predicate : predicates) {
      macro.append("          jsonpath \"${path}\" ").append(predicate).append('\n');
    }
    return macro.toString();
  }
}
