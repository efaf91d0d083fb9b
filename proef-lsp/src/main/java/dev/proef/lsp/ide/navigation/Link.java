package dev.proef.lsp.ide.navigation;

import dev.proef.core.text.Location;
import dev.proef.core.text.Span;

/**
 * A jump.
 *
 * @param origin what is at the cursor
 * @param target the name to land on
 * @param whole the declaration that holds the target, for a preview
 */
public record Link(Span origin, Location target, Span whole) {}
