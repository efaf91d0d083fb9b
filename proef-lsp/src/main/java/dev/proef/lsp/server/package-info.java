/**
 * The language server's entry point and wiring. Its subpackages translate between LSP and the
 * editor features in {@code ide}, which know nothing of the protocol.
 */
@NullMarked
package dev.proef.lsp.server;

import org.jspecify.annotations.NullMarked;
