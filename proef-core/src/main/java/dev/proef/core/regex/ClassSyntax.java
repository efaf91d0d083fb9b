package dev.proef.core.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Reads the parts of a pattern that match one character: literals, escapes and classes. */
final class ClassSyntax {
  private static final String UNCLOSED = "a `[` is never closed";

  private final PatternCursor in;

  /** The code point of the last item if it was a literal, else -1. */
  private int literal;

  ClassSyntax(PatternCursor in) {
    this.in = in;
  }

  CodePointSet atom() throws InvalidRegex {
    if (in.take(".")) {
      return legal(
          CodePointSet.ranges(in.flag('s') ? "" : in.flag('R') ? "\n\n\r\r" : "\n\n").not());
    }
    if (in.take("[")) {
      return legal(bracketed());
    }
    CodePointSet item = item();
    return literal >= 0 ? cased(item) : legal(item);
  }

  private CodePointSet legal(CodePointSet set) throws InvalidRegex {
    if (!in.flag('u') && !set.isAscii()) {
      throw new InvalidRegex("under `(?-u)` a class may hold only ASCII");
    }
    return set;
  }

  private CodePointSet cased(CodePointSet set) {
    return in.flag('i') && !in.checking ? UnicodeClasses.caseless(set, in.flag('u')) : set;
  }

  private CodePointSet bracketed() throws InvalidRegex {
    in.descend();
    in.skipIgnored();
    boolean negated = in.take("^");
    List<CodePointSet> first = new ArrayList<>();
    for (in.skipIgnored(); in.take("-"); in.skipIgnored()) {
      first.add(CodePointSet.range('-', '-'));
    }
    if (first.isEmpty() && in.take("]")) {
      first.add(CodePointSet.range(']', ']'));
    }
    CodePointSet set = union(first);
    while (!in.take("]")) {
      int operator = in.peek();
      in.pos += 2;
      CodePointSet right = union(new ArrayList<>());
      set = operator == '&' ? set.and(right) : operator == '-' ? set.minus(right) : set.xor(right);
    }
    in.ascend();
    return negated ? set.not() : set;
  }

  /** Adds the items up to the closing bracket or the next operator. */
  private CodePointSet union(List<CodePointSet> items) throws InvalidRegex {
    for (in.skipIgnored(); in.peek() != ']' && !atOperator(); in.skipIgnored()) {
      items.add(legal(in.take("[") ? nested() : range()));
    }
    return cased(CodePointSet.union(items));
  }

  private boolean atOperator() {
    return Stream.of("&&", "--", "~~").anyMatch(operator -> in.text.startsWith(operator, in.pos));
  }

  private CodePointSet nested() throws InvalidRegex {
    int start = in.pos;
    if (in.take(":")) {
      boolean negated = in.take("^");
      int name = in.pos;
      while (in.peek() >= 'a' && in.peek() <= 'z') {
        in.pos++;
      }
      CodePointSet named = UnicodeClasses.ascii(in.text.substring(name, in.pos));
      if (named != null && in.take(":]")) {
        return negated ? cased(named).not() : named;
      }
    }
    in.pos = start;
    return bracketed();
  }

  private CodePointSet range() throws InvalidRegex {
    CodePointSet item = item();
    int first = literal;
    in.skipIgnored();
    int dash = in.pos;
    boolean dashed = in.take("-");
    in.skipIgnored();
    if (!dashed || in.peek() == ']' || in.peek() == '-') {
      in.pos = dash;
      return item;
    }
    item();
    if (first < 0 || literal < first) {
      throw new InvalidRegex("a range must run from one character up to another");
    }
    return CodePointSet.range(first, literal);
  }

  private CodePointSet item() throws InvalidRegex {
    int c = in.next(UNCLOSED);
    if (c == '\\') {
      c = in.next("it ends in a backslash");
      literal = -1;
      if ("dsw".indexOf(c) >= 0 || "DSW".indexOf(c) >= 0) {
        return perl(c);
      }
      if (c == 'p' || c == 'P') {
        return property(c == 'P');
      }
      c = escaped(c);
    }
    literal = c;
    return CodePointSet.range(c, c);
  }

  private CodePointSet perl(int letter) {
    int small = Character.toLowerCase(letter);
    CodePointSet set =
        in.flag('u') && !in.checking
            ? UnicodeClasses.perl(small)
            : CodePointSet.ranges(small == 'd' ? "09" : small == 's' ? "\t\r  " : "09AZ__az");
    return letter == small ? set : set.not();
  }

  private CodePointSet property(boolean capital) throws InvalidRegex {
    in.skipIgnored();
    String written =
        in.take("{")
            ? in.upTo('}')
            : Character.toString(in.next("`\\p` needs the name of a class"));
    if (!in.flag('u')) {
      throw new InvalidRegex("`\\p` cannot be used under `(?-u)`");
    }
    String name = UnicodeClasses.normalized(written.replace("!=", "="));
    Optional<IntPredicate> test = UnicodeClasses.property(name);
    if (test.isEmpty() && !UnicodeClasses.lacksTable(name)) {
      throw new InvalidRegex("`" + written + "` is not a Unicode class");
    }
    if (in.checking) {
      return CodePointSet.EMPTY;
    }
    if (test.isEmpty()) {
      throw InvalidRegex.overLimit("the Unicode class `" + written + "` is not supported");
    }
    CodePointSet set = cased(UnicodeClasses.computed(name, test.get()));
    return capital == written.contains("!=") ? set : set.not();
  }

  private int escaped(int c) throws InvalidRegex {
    int control = "aftnrv".indexOf(c);
    if (control >= 0) {
      return "\7\f\t\n\r\13".charAt(control);
    }
    if (c == 'x' || c == 'u' || c == 'U') {
      return hexadecimal(c == 'x' ? 2 : c == 'u' ? 4 : 8);
    }
    if (c >= '0' && c <= '9') {
      throw new InvalidRegex(
          "back-references such as `\\" + (char) c + "` do not exist in this dialect");
    }
    if (c >= 0x80 || Character.isLetter(c) || c == '<' || c == '>') {
      throw new InvalidRegex("`\\" + Character.toString(c) + "` is not an escape here");
    }
    return c;
  }

  private int hexadecimal(int width) throws InvalidRegex {
    String problem = "an escape needs " + width + " hexadecimal digits, or a code point in braces";
    in.skipIgnored();
    boolean braced = in.take("{");
    StringBuilder digits = new StringBuilder(braced ? in.upTo('}') : "");
    while (!braced && digits.length() < width) {
      in.skipIgnored();
      digits.appendCodePoint(in.next(problem));
    }
    String significant = digits.toString().replaceFirst("^0+(?=.)", "");
    int c = significant.matches("[0-9a-fA-F]{1,6}") ? Integer.parseInt(significant, 16) : -1;
    if (!Character.isValidCodePoint(c) || Character.getType(c) == Character.SURROGATE) {
      throw new InvalidRegex(problem);
    }
    if (!in.flag('u') && !braced && width == 2 && c >= 0x80) {
      throw new InvalidRegex("under `(?-u)` an escape may give only ASCII");
    }
    return c;
  }
}
