/** What stands at a cursor, in half-typed text too. Every editor feature may ask. */
@NullMarked
package dev.proef.lsp.ide.cursor;

import org.jspecify.annotations.NullMarked;
