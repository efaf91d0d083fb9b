/** Writes users' text into Markdown so that it stays text. */
@NullMarked
package dev.proef.lsp.ide.markdown;

import org.jspecify.annotations.NullMarked;
