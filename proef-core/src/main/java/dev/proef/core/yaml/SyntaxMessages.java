package dev.proef.core.yaml;

/** Says in an author's terms what SnakeYAML says in a parser's. */
final class SyntaxMessages {
  static final String MISSING_COLON = "expected `key: value` here";
  static final String TAB = "YAML is indented with spaces, not tabs";
  static final String MISALIGNED = "this line is not indented like the lines beside it";

  private SyntaxMessages() {}

  static String explain(String context, String problem, boolean unfinished) {
    if (context.contains("simple key")) {
      return MISSING_COLON;
    }
    if (problem.contains("(TAB)")) {
      return TAB;
    }
    if (problem.contains("mapping values are not allowed")) {
      return "unexpected `:`; quote a value that holds `: `, or check this line's indentation";
    }
    if (unfinished && context.contains("quoted scalar")) {
      return "this quote is never closed";
    }
    if (context.contains("flow")) {
      return unfinished
          ? "this bracket is never closed"
          : "expected `,` or a closing bracket; inside brackets, quote a value that holds `{`, `[` or `,`";
    }
    if (problem.contains("<block end>")) {
      return problem.contains("<scalar>") ? "unexpected text after the end of a value" : MISALIGNED;
    }
    return problem;
  }
}
