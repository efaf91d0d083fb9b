package dev.proef.core.gen.lark;

import dev.proef.core.regex.LinearRegex;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads Lark's syntax. What only shapes a parse tree, such as aliases and priorities, is skipped.
 */
public final class LarkSyntax extends TextCursor {
  private static final int MAX_NESTING = 50;
  private static final Pattern GAP =
      Pattern.compile("(?:[ \\t\\r\\uFEFF]++|(?://|#)[^\\n]*+|\\\\[ \\r]*\\n)*+");
  private static final Pattern NAME = Pattern.compile("[_a-zA-Z][_a-zA-Z0-9]*");
  private static final Pattern PATH = Pattern.compile("[._a-zA-Z0-9]+");
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,4}(?![0-9])");
  private static final Pattern STRING = Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"i?");
  private static final Pattern REGEX = Pattern.compile("/(?:[^/\\\\]++|\\\\.)++/[imslux]*");
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4}|[nrtf\"\\\\])");

  private final Source source;
  private final LarkFile file =
      new LarkFile(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  private int depth;

  private LarkSyntax(Source source) {
    super(source.text());
    this.source = source;
  }

  public static LarkFile read(Source source) throws InvalidGrammar {
    LarkSyntax in = new LarkSyntax(source);
    for (in.skipBlankLines(); in.pos < in.text.length(); in.skipBlankLines()) {
      in.statement();
      if (!in.take("\n") && in.pos < in.text.length()) {
        throw in.expected("the end of the line");
      }
    }
    return in.file;
  }

  private void statement() throws InvalidGrammar {
    if (take("%import")) {
      imports();
    } else if (take("%ignore")) {
      file.ignored().add(options());
    } else if (take("%declare")) {
      for (String name = match(NAME); name != null; name = match(NAME)) {
        file.definitions()
            .add(new LarkFile.Definition(name, last(name), LarkFile.Role.NEW, List.of(), null));
      }
    } else {
      definition(
          take("%override")
              ? LarkFile.Role.OVERRIDE
              : take("%extend") ? LarkFile.Role.EXTEND : LarkFile.Role.NEW);
    }
  }

  private void imports() throws InvalidGrammar {
    String path = require(PATH, "what to import, such as `common.INT`");
    LarkFile.At at = last(path);
    if (take("(")) {
      names(")").forEach(name -> file.imports().add(new LarkFile.Import(path, name, name, at)));
      return;
    }
    int dot = path.lastIndexOf('.');
    if (dot <= 0) {
      throw new InvalidGrammar(at, "an import names a grammar and a rule, such as `common.INT`");
    }
    String name = path.substring(dot + 1);
    String alias = take("->") ? require(NAME, "a name") : name;
    file.imports().add(new LarkFile.Import(path.substring(0, dot), name, alias, at));
  }

  private void definition(LarkFile.Role role) throws InvalidGrammar {
    while (take("?") || take("!")) {
      take(GAP);
    }
    String name = require(NAME, "the name of a rule");
    LarkFile.At at = last(name);
    List<String> params = take("{") ? names("}") : List.of();
    if (take(".")) {
      require(NUMBER, "a priority");
    }
    require(":");
    file.definitions().add(new LarkFile.Definition(name, at, role, params, options()));
  }

  private List<String> names(String closer) throws InvalidGrammar {
    List<String> names = new ArrayList<>();
    do {
      names.add(require(NAME, "a name"));
    } while (take(","));
    require(closer);
    return names;
  }

  private LarkFile.Term options() throws InvalidGrammar {
    List<List<LarkFile.Term>> alternatives = new ArrayList<>();
    do {
      List<LarkFile.Term> sequence = new ArrayList<>();
      for (LarkFile.Term atom = atom(); atom != null; atom = atom()) {
        sequence.add(repeated(atom));
      }
      if (take("->")) {
        require(NAME, "a name");
      }
      alternatives.add(sequence);
    } while (takeBar());
    return new LarkFile.Options(alternatives);
  }

  /** An alternative may start a later line. */
  private boolean takeBar() {
    int before = pos;
    skipBlankLines();
    boolean found = take("|");
    pos = found ? pos : before;
    return found;
  }

  private LarkFile.Term repeated(LarkFile.Term atom) throws InvalidGrammar {
    if (take("?")) {
      return new LarkFile.Repeat(atom, 0, 1);
    } else if (take("*")) {
      return new LarkFile.Repeat(atom, 0, LarkFile.UNBOUNDED);
    } else if (take("+")) {
      return new LarkFile.Repeat(atom, 1, LarkFile.UNBOUNDED);
    } else if (!take("~")) {
      return atom;
    }
    int start = pos;
    int least = Integer.parseInt(require(NUMBER, "a count below 10000"));
    int most = take("..") ? Integer.parseInt(require(NUMBER, "a count below 10000")) : least;
    if (least < 0 || most < least) {
      throw new InvalidGrammar(from(start), "a count is written `~ 2` or `~ 2..5`");
    }
    return new LarkFile.Repeat(atom, least, most);
  }

  private LarkFile.@Nullable Term atom() throws InvalidGrammar {
    if (depth++ > MAX_NESTING) {
      throw new InvalidGrammar(
          from(pos), "this is nested more than " + MAX_NESTING + " levels deep");
    }
    LarkFile.Term atom;
    if (take("(")) {
      atom = options();
      require(")");
    } else if (take("[")) {
      atom = new LarkFile.Repeat(options(), 0, 1);
      require("]");
    } else {
      String name = match(NAME);
      atom = name == null ? pattern() : use(name);
    }
    depth--;
    return atom;
  }

  private LarkFile.Term use(String name) throws InvalidGrammar {
    LarkFile.At at = last(name);
    List<LarkFile.Term> arguments = new ArrayList<>();
    if (take("{")) {
      do {
        LarkFile.Term argument = atom();
        if (!(argument instanceof LarkFile.Use || argument instanceof LarkFile.Pattern)) {
          throw expected("a name, a string or a regex as the argument");
        }
        arguments.add(argument);
      } while (take(","));
      require("}");
    }
    return new LarkFile.Use(name, arguments, at);
  }

  private LarkFile.@Nullable Term pattern() throws InvalidGrammar {
    int start = pos;
    String regex = match(REGEX);
    if (regex != null) {
      int close = regex.lastIndexOf('/');
      String flags = regex.substring(close + 1).replaceAll("[lu]", "");
      return new LarkFile.Pattern(
          (flags.isEmpty() ? "" : "(?" + flags + ")") + regex.substring(1, close), from(start));
    }
    String string = match(STRING);
    if (string == null) {
      return null;
    }
    String literal =
        take("..")
            ? "[" + asRegex(string) + "-" + asRegex(require(STRING, "the end of the range")) + "]"
            : (string.endsWith("i") ? "(?i)" : "") + asRegex(string);
    return new LarkFile.Pattern(literal, from(start));
  }

  private static String asRegex(String quoted) {
    String value =
        ESCAPE
            .matcher(quoted.substring(1, quoted.lastIndexOf('"')))
            .replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape.group())));
    return LinearRegex.literal(value);
  }

  private static String unescaped(String escape) {
    return escape.length() > 2
        ? Character.toString(Integer.parseInt(escape.substring(2), 16))
        : escape.translateEscapes();
  }

  private void skipBlankLines() {
    while (take("\n")) {
      take(GAP);
    }
  }

  @Override
  public boolean take(String literal) {
    take(GAP);
    return super.take(literal);
  }

  private @Nullable String match(Pattern token) {
    take(GAP);
    Matcher found = take(token);
    return found == null ? null : found.group();
  }

  private String require(Pattern token, String what) throws InvalidGrammar {
    String found = match(token);
    if (found == null) {
      throw expected(what);
    }
    return found;
  }

  private void require(String literal) throws InvalidGrammar {
    if (!take(literal)) {
      throw expected("`" + literal + "`");
    }
  }

  private InvalidGrammar expected(String what) {
    Span here = source.firstLineOf(new Span(pos, text.length()));
    return new InvalidGrammar(new LarkFile.At(source, here), "expected " + what);
  }

  private LarkFile.At last(String token) {
    return from(pos - token.length());
  }

  private LarkFile.At from(int start) {
    return new LarkFile.At(source, new Span(start, pos));
  }
}
