/** What may be typed at a cursor, best first. */
@NullMarked
package dev.proef.lsp.ide.completion;

import org.jspecify.annotations.NullMarked;
