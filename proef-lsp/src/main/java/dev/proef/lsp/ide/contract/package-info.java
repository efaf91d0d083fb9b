/** What the API's contract, or else its last responses, tell an author who writes requests. */
@NullMarked
package dev.proef.lsp.ide.contract;

import org.jspecify.annotations.NullMarked;
