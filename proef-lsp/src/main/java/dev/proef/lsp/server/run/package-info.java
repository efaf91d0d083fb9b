/** Runs from the editor: starting and following them, and showing their results in standard LSP. */
@NullMarked
package dev.proef.lsp.server.run;

import org.jspecify.annotations.NullMarked;
