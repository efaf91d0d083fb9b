package dev.proef.lsp.ide.symbol;

import dev.proef.core.pack.Macro;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Span;

/**
 * The part of a file within which a name means one thing: a macro, a scenario or the whole file.
 *
 * @param part a macro's name, which stays the same while the macro moves, or a scenario's offset
 */
public record Owner(FileId file, String part) {
  public static Owner of(Macro macro) {
    return new Owner(macro.file(), macro.name().text());
  }

  static Owner of(FileId file) {
    return new Owner(file, "");
  }

  static Owner of(FileId file, Span block) {
    return new Owner(file, Integer.toString(block.start()));
  }
}
