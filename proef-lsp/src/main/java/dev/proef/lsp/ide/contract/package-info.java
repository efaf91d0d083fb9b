/** The API's contract as an editor shows it: its parts in words, and who calls each operation. */
@NullMarked
package dev.proef.lsp.ide.contract;

import org.jspecify.annotations.NullMarked;
