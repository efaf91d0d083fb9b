package dev.proef.core.gen;

import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A grammar in Lark's syntax, as written. */
record LarkFile(List<Definition> definitions, List<Import> imports, List<Term> ignored) {
  /** A place in a grammar's text. */
  record At(Source source, Span span) {}

  /** How a definition relates to an earlier one of its name. */
  enum Role {
    NEW,
    OVERRIDE,
    EXTEND
  }

  /**
   * @param body absent after {@code %declare}
   */
  record Definition(String name, At at, Role role, List<String> params, @Nullable Term body) {}

  /**
   * @param module a dotted path, which starts with a dot when it is relative
   */
  record Import(String module, String name, String alias, At at) {}

  /** A part of a definition. */
  sealed interface Term {}

  record Options(List<List<Term>> alternatives) implements Term {}

  record Repeat(Term body, int least, int most) implements Term {}

  /** A string, a range or a regex, each as a regex. */
  record Pattern(String regex, At at) implements Term {}

  /** A rule or terminal; with arguments, a template. */
  record Use(String name, List<Term> arguments, At at) implements Term {}

  /** Lark spells terminals in capitals. */
  static boolean isTerminal(String name) {
    return name.chars().noneMatch(Character::isLowerCase);
  }
}
