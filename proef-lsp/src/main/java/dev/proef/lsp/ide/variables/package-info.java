/** Hurl's {@code {{variables}}}: which steps read one, and which binds and captures supply it. */
@NullMarked
package dev.proef.lsp.ide.variables;

import org.jspecify.annotations.NullMarked;
