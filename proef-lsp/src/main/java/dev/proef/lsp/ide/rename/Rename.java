package dev.proef.lsp.ide.rename;

import dev.proef.core.bind.Arguments;
import dev.proef.core.diag.Fix;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Macro;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Symbol;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.ide.trial.EditTrial;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Rename at a cursor: of a name, or of the sentence at a step or a {@code match}. Both methods may
 * throw a {@link RefusedEdit}.
 */
public final class Rename {
  private Rename() {}

  /** The text to edit, and the span that it stands for. For a sentence it is the pattern. */
  public static Name prepare(Symbols symbols, FileId file, int offset) {
    Occurrence subject = subject(symbols, file, offset);
    return new Name(
        subject.role().spellsName()
            ? subject.name()
            : Objects.requireNonNull(macro(symbols, subject).match()).text().text(),
        subject.span());
  }

  /**
   * The edits in every suite of the project, in order of file and position and without overlap.
   *
   * @param others the other suites, which are asked for only if this one allows the rename
   */
  public static List<Fix.Edit> to(
      Symbols symbols, Supplier<List<Symbols>> others, FileId file, int offset, String typed) {
    String text = CodePoints.trim(typed);
    Occurrence subject = subject(symbols, file, offset);
    if (subject.role().spellsName()) {
      return SuitesRename.edits(symbols, others, subject, text);
    }
    List<Fix.Edit> edits = SentenceRename.edits(symbols, macro(symbols, subject), text);
    for (Symbols suite : others.get()) {
      EditTrial.ofShared(suite, edits).ifPresent(EditTrial::requireNoNewError);
    }
    return edits;
  }

  private static Occurrence subject(Symbols symbols, FileId file, int offset) {
    List<Occurrence> here = symbols.at(file, offset);
    if (here.isEmpty()) {
      throw new RefusedEdit("There is nothing to rename here.");
    }
    Occurrence subject = here.get(0);
    if (subject.role().spellsName()) {
      requireOwnName(symbols, subject);
    } else {
      requireOwnSentence(symbols, here);
    }
    return subject;
  }

  private static void requireOwnName(Symbols symbols, Occurrence subject) {
    Symbol symbol = subject.symbol();
    if (symbol.kind() == Symbol.Kind.SECRET || symbol.kind() == Symbol.Kind.ENVIRONMENT) {
      throw new RefusedEdit(
          "The " + symbol + " is set outside the project's files, so it keeps its name.");
    }
    if (symbol.kind() == Symbol.Kind.PARAM && symbol.name().equals(Arguments.DOCSTRING)) {
      throw new RefusedEdit(
          "A step's docstring goes to the param `docstring`, so it keeps its name.");
    }
    List<Occurrence> family = symbols.family(subject);
    if (family.stream().anyMatch(it -> it.file().equals(Builtins.ID))) {
      throw new RefusedEdit("The " + symbol + " is built in.");
    }
    if (family.stream().noneMatch(it -> it.role().declares())) {
      throw new RefusedEdit("Nothing in this project declares the " + symbol + ".");
    }
  }

  private static void requireOwnSentence(Symbols symbols, List<Occurrence> here) {
    if (here.size() > 1) {
      throw new RefusedEdit(
          "This step calls more than one macro. Rename the `match` of the one you mean.");
    }
    Macro macro = macro(symbols, here.get(0));
    if (macro.file().equals(Builtins.ID)) {
      throw new RefusedEdit("This sentence is built in.");
    }
    if (macro.pattern().isEmpty()) {
      throw new RefusedEdit("This `match` has a mistake. Mend that first.");
    }
  }

  private static Macro macro(Symbols symbols, Occurrence occurrence) {
    return symbols.macro(Objects.requireNonNull(occurrence.symbol().owner())).orElseThrow();
  }
}
