package dev.proef.lsp.ide.navigation;

import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Macro;
import dev.proef.core.text.Location;
import dev.proef.core.text.Span;

/**
 * A jump.
 *
 * @param origin what is at the cursor
 * @param target the name to land on
 * @param whole the declaration that holds the target, for a preview
 */
public record Link(Span origin, Location target, Span whole) {
  static Link to(Macro macro, Span origin) {
    return new Link(origin, macro.location(), macro.span().union(macro.name().span()));
  }

  static Link to(Fragment fragment, Span name, Span origin) {
    return new Link(origin, fragment.source().at(name), fragment.span().union(name));
  }
}
