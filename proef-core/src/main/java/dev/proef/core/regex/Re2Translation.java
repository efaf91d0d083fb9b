package dev.proef.core.regex;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a pattern and writes the same regex in RE2's syntax, with every class spelt out. */
final class Re2Translation {
  /** RE2/J allows no higher count in one repetition. */
  private static final int MAX_COUNT = 1000;

  /** The most characters to match, with each counted repetition written out. */
  private static final long MAX_SIZE = 50_000;

  /** The most groups, alternatives and repetitions, through which RE2/J recurses. */
  private static final long MAX_BRANCHES = 3000;

  private static final int MAX_RE2_LENGTH = 8_000_000;

  /** The ways in which a pattern looks at the characters around a position. */
  enum Look {
    WORD,
    ASCII_WORD,
    WORD_SIDE,
    LINE,
    CRLF_LINE
  }

  private record Cost(long size, long branches) {
    Cost plus(Cost other) {
      return new Cost(size + other.size, branches + other.branches);
    }
  }

  final Set<Look> looks = EnumSet.noneOf(Look.class);
  final Map<String, Integer> names = new HashMap<>();
  final StringBuilder re2 = new StringBuilder();

  private final PatternCursor in;
  private final ClassSyntax classes;
  private final boolean framed;
  private int groups;

  private Re2Translation(PatternCursor in, boolean framed) throws InvalidRegex {
    this.in = in;
    this.classes = new ClassSyntax(in);
    this.framed = framed;
    alternatives();
    if (in.peek() >= 0) {
      throw new InvalidRegex("a `)` closes no group");
    }
  }

  static void check(String pattern) throws InvalidRegex {
    new Re2Translation(new PatternCursor(pattern, true), false);
  }

  /** Translates for plain text, or for the text that {@link BoundaryMarks} makes. */
  static Re2Translation of(String pattern, boolean framed) throws InvalidRegex {
    return new Re2Translation(new PatternCursor(pattern, false), framed);
  }

  private Cost alternatives() throws InvalidRegex {
    Cost cost = new Cost(0, 0);
    for (in.skipIgnored(); in.peek() >= 0 && in.peek() != ')'; in.skipIgnored()) {
      if (in.take("|")) {
        re2.append('|');
        cost = cost.plus(new Cost(0, 1));
      } else {
        cost = cost.plus(repeated());
      }
      bounded(cost);
    }
    return cost;
  }

  private Cost bounded(Cost cost) throws InvalidRegex {
    if (in.checking) {
      return new Cost(0, 0);
    }
    if (cost.size > MAX_SIZE || cost.branches > MAX_BRANCHES || re2.length() > MAX_RE2_LENGTH) {
      throw InvalidRegex.overLimit(
          "it is too large: with its repetitions written out, the limit is "
              + MAX_SIZE
              + " characters and "
              + MAX_BRANCHES
              + " branches");
    }
    return cost;
  }

  private boolean atRepetition() {
    return "*+?{".indexOf(in.peek()) >= 0;
  }

  private Cost repeated() throws InvalidRegex {
    if (atRepetition()) {
      throw new InvalidRegex(
          "`"
              + (char) in.peek()
              + "` has nothing to repeat; a literal one is written `\\"
              + (char) in.peek()
              + "`");
    }
    int start = re2.length();
    int groupsBefore = groups;
    Cost cost = in.take("(") ? group() : atom();
    int stacked = 0;
    for (in.skipIgnored(); re2.length() > start && atRepetition(); in.skipIgnored()) {
      in.descend();
      stacked++;
      cost = repetition(start, cost, groups > groupsBefore);
    }
    for (; stacked > 0; stacked--) {
      in.ascend();
    }
    return cost;
  }

  private Cost repetition(int start, Cost once, boolean captures) throws InvalidRegex {
    int operator = in.next("");
    long least = operator == '+' ? 1 : 0;
    long most = operator == '?' ? 1 : -1;
    if (operator == '{') {
      least = count();
      boolean comma = in.take(",");
      in.skipIgnored();
      most = !comma ? least : in.peek() == '}' ? -1 : count();
      if (!in.take("}") || (most >= 0 && most < least)) {
        throw new InvalidRegex("a repetition is written `{2}`, `{2,}` or `{2,5}`");
      }
      in.skipIgnored();
    }
    String lazy = in.take("?") == in.flag('U') ? "" : "?";
    long copies = Math.max(1, Math.max(least, most));
    Cost cost = bounded(new Cost(once.size * copies, once.branches * copies + 1));
    if (in.checking) {
      return cost;
    }
    if (captures && copies > MAX_COUNT) {
      throw InvalidRegex.overLimit(
          "a capturing group can be repeated at most " + MAX_COUNT + " times by count");
    }
    String body = "(?:" + re2.substring(start) + ")";
    re2.setLength(start);
    while (Math.max(least, most) > MAX_COUNT) {
      long sure = Math.min(least, MAX_COUNT);
      re2.append(body + "{" + sure + "," + MAX_COUNT + "}" + lazy);
      least -= sure;
      most = most < 0 ? most : most - MAX_COUNT;
      bounded(cost);
    }
    re2.append(body + "{" + least + "," + (most < 0 ? "" : most) + "}" + lazy);
    return cost;
  }

  private long count() throws InvalidRegex {
    skipSpace();
    long count = -1;
    while (in.peek() >= '0' && in.peek() <= '9' && count <= 0xFFFFFFFFL) {
      count = Math.max(count, 0) * 10 + in.next("") - '0';
      in.skipIgnored();
    }
    skipSpace();
    if (count < 0 || count > 0xFFFFFFFFL) {
      throw new InvalidRegex(
          "`{` starts a repetition and needs a number; a literal one is written `\\{`");
    }
    return count;
  }

  private void skipSpace() {
    for (in.skipIgnored(); in.peek() >= 0 && UnicodeClasses.isSpace(in.peek()); in.skipIgnored()) {
      in.pos++;
    }
  }

  private Cost group() throws InvalidRegex {
    int outerFlags = in.flags;
    in.skipIgnored();
    if (in.take("?=") || in.take("?!") || in.take("?<=") || in.take("?<!")) {
      throw new InvalidRegex("look-ahead and look-behind do not exist in this dialect");
    }
    boolean named = in.take("?P<") || in.take("?<");
    boolean captures = named || !in.take("?");
    if (!captures && !flags()) {
      return new Cost(0, 0);
    }
    groups += captures ? 1 : 0;
    if (named) {
      String name = in.upTo('>');
      if (!name.matches("[_\\p{IsAlphabetic}][_.\\[\\]\\p{IsAlphabetic}\\p{N}]*")
          || names.put(name, groups) != null) {
        throw new InvalidRegex("`" + name + "` is not a new, valid name for a group");
      }
    }
    re2.append(captures ? "(" : "(?:");
    in.descend();
    Cost cost = alternatives();
    in.ascend();
    if (!in.take(")")) {
      throw new InvalidRegex("a `(` is never closed");
    }
    re2.append(')');
    in.flags = outerFlags;
    return cost.plus(new Cost(1, captures ? 2 : 0));
  }

  /** Sets the flags after {@code (?}, and says whether a group follows them. */
  private boolean flags() throws InvalidRegex {
    StringBuilder seen = new StringBuilder();
    while (true) {
      int c = in.next("a `(` is never closed");
      boolean dangling = seen.toString().endsWith("-");
      if (!dangling && (c == ':' || (c == ')' && !seen.isEmpty()))) {
        return c == ':';
      }
      int flag = PatternCursor.FLAGS.indexOf(c);
      if ((flag < 0 && c != '-') || seen.toString().indexOf(c) >= 0) {
        throw new InvalidRegex(
            "after `(?` come `:` or distinct flags from `" + PatternCursor.FLAGS + "`");
      }
      if (flag >= 0) {
        in.flags = seen.indexOf("-") < 0 ? in.flags | 1 << flag : in.flags & ~(1 << flag);
      }
      seen.appendCodePoint(c);
    }
  }

  private Cost atom() throws InvalidRegex {
    String assertion = assertion();
    if (assertion != null) {
      re2.append(assertion);
      return new Cost(1, 1);
    }
    CodePointSet set = classes.atom();
    re2.append(in.checking ? "." : framed ? BoundaryMarks.around(set.toRe2()) : set.toRe2());
    return new Cost(1, 0);
  }

  private @Nullable String assertion() throws InvalidRegex {
    int c = in.peek();
    if (in.take("^") || in.take("$")) {
      if (!in.flag('m')) {
        return c == '^' ? "\\A" : "\\z";
      }
      looks.add(in.flag('R') ? Look.CRLF_LINE : Look.LINE);
      return "(?m:" + (char) c + ")";
    }
    if (in.take("\\A") || in.take("\\z")) {
      return in.text.substring(in.pos - 2, in.pos);
    }
    String kind =
        in.take("\\<")
            ? "start"
            : in.take("\\>") ? "end" : in.take("\\B") ? "none" : in.take("\\b") ? boundary() : null;
    if (kind == null) {
      return null;
    }
    looks.add(in.flag('u') ? Look.WORD : Look.ASCII_WORD);
    if (kind.equals("none") || kind.equals("any")) {
      return kind.equals("any") ? "\\b" : "\\B";
    }
    // BoundaryMarks puts line breaks into the text, so that `^` and `$` tell on which side of a
    // position there is no word.
    looks.add(Look.WORD_SIDE);
    return (kind.startsWith("start") ? "(?m:^)" : "(?m:$)") + (kind.endsWith("half") ? "" : "\\b");
  }

  private String boundary() throws InvalidRegex {
    int brace = in.pos;
    if (!in.take("{") || !(Character.isLetter(in.peek()) || in.peek() == '-')) {
      in.pos = brace;
      return "any";
    }
    String kind = in.upTo('}');
    if (!kind.matches("(start|end)(-half)?")) {
      throw new InvalidRegex("`" + kind + "` is not a kind of word boundary");
    }
    return kind;
  }
}
