/** One small handler per language feature: it asks {@code ide}, and answers in LSP's terms. */
@NullMarked
package dev.proef.lsp.server.language;

import org.jspecify.annotations.NullMarked;
