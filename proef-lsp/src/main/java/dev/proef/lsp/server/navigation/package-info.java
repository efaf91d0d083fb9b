/** The requests that find, rename and show the names of a project. */
@NullMarked
package dev.proef.lsp.server.navigation;

import org.jspecify.annotations.NullMarked;
