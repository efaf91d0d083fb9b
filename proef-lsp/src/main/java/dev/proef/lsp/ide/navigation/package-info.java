/** From a name to where it is declared and used, and from a path to its file. */
@NullMarked
package dev.proef.lsp.ide.navigation;

import org.jspecify.annotations.NullMarked;
