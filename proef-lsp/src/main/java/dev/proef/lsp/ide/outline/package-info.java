/** The structure of files: their headings, what can be folded, and search across a project. */
@NullMarked
package dev.proef.lsp.ide.outline;

import org.jspecify.annotations.NullMarked;
