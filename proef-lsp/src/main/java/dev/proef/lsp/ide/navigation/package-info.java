/** From a name to where it is declared. */
@NullMarked
package dev.proef.lsp.ide.navigation;

import org.jspecify.annotations.NullMarked;
