package dev.proef.lsp.ide.navigation;

import dev.proef.core.text.FileId;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Occurrence.Role;
import dev.proef.lsp.ide.symbol.Symbol;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.ArrayList;
import java.util.List;

/** Find references, and highlights. */
public final class References {
  private References() {}

  /** Everything that goes by the name at a cursor, in order. */
  public static List<Occurrence> at(
      Symbols symbols, FileId file, int offset, boolean declarations) {
    List<Occurrence> found = new ArrayList<>();
    for (Occurrence here : symbols.at(file, offset)) {
      if (!found.contains(here)) {
        // Macros are not followed to their relatives, or an ambiguous sentence would join two of
        // them.
        found.addAll(
            here.kind() == Symbol.Kind.MACRO ? symbols.of(here.symbol()) : symbols.family(here));
      }
    }
    found.removeIf(
        it -> it.role() == Role.PATTERN || (!declarations && it.role() == Role.DECLARATION));
    return Occurrence.onePerPlace(found);
  }

  /** The references that lie in the cursor's own file. */
  public static List<Occurrence> highlights(Symbols symbols, FileId file, int offset) {
    List<Occurrence> here = symbols.at(file, offset);
    if (here.stream().allMatch(it -> it.kind() == Symbol.Kind.MACRO)) {
      List<Symbol> macros = here.stream().map(Occurrence::symbol).toList();
      return Occurrence.onePerPlace(
          macros.stream()
              .flatMap(macro -> symbols.namesakes(file, macro).stream())
              .filter(it -> it.role() != Role.PATTERN && macros.contains(it.symbol()))
              .toList());
    }
    return Occurrence.onePerPlace(
        here.stream().flatMap(it -> symbols.familyNear(it).stream()).toList());
  }
}
