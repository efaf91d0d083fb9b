package dev.proef.lsp.ide.rename;

import dev.proef.core.bind.Arguments;
import dev.proef.core.hurl.HurlFunction;
import dev.proef.core.pack.Actor;
import dev.proef.lsp.ide.symbol.Symbol.Kind;
import dev.proef.lsp.ide.trial.RefusedEdit;

/** The new names that mean the same in every place where a kind of symbol is written. */
final class ValidNames {
  private ValidNames() {}

  static void require(Kind kind, String name) {
    boolean variable = kind.flows();
    String marks =
        variable || kind == Kind.ACTOR
            ? "_-"
            : kind == Kind.COLUMN || kind == Kind.MACRO ? "_-. " : "_-.";
    if (name.isEmpty()
        || name.startsWith("-")
        || name.startsWith(".")
        || !name.codePoints()
            .allMatch(
                c -> Character.isAlphabetic(c) || Character.isDigit(c) || marks.indexOf(c) >= 0)) {
      throw new RefusedEdit(
          "Give the "
              + kind.noun()
              + " a name of letters, digits"
              + (marks.contains(" ") ? ", spaces" : "")
              + (marks.contains(".") ? ", `.`" : "")
              + ", `_` and `-`, which starts with a letter, a digit or `_`.");
    }
    if (variable && HurlFunction.isNamed(name)) {
      throw new RefusedEdit("`" + name + "` is a function of Hurl.");
    }
    if (kind == Kind.ACTOR && name.equals(Actor.NOBODY)) {
      throw new RefusedEdit("`nobody` stands for no actor.");
    }
    if (kind == Kind.PARAM && name.equals(Arguments.DOCSTRING)) {
      throw new RefusedEdit("The param `docstring` is the one that gets a step's docstring.");
    }
  }
}
