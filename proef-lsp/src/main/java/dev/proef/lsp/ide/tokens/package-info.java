/** Semantic tokens: what each part of a file is, for the editor to colour. */
@NullMarked
package dev.proef.lsp.ide.tokens;

import org.jspecify.annotations.NullMarked;
