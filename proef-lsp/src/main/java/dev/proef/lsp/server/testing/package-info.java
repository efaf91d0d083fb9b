/**
 * The {@code proef/*} messages, which give a test explorer what LSP lacks: the test tree, run
 * events and exchanges. docs/protocol.md describes them. Everything runs on the analysis thread.
 */
@NullMarked
package dev.proef.lsp.server.testing;

import org.jspecify.annotations.NullMarked;
