/** The connection to the editor: the message loop, routing, URIs and positions. Knows no suite. */
@NullMarked
package dev.proef.lsp.server.protocol;

import org.jspecify.annotations.NullMarked;
