/** Quick fixes, formatting and the hints on what is unused, as LSP. */
@NullMarked
package dev.proef.lsp.server.fix;

import org.jspecify.annotations.NullMarked;
