/** Quick fixes: the edits that mend a diagnostic, written in the style of the file they go into. */
@NullMarked
package dev.proef.lsp.ide.fix;

import org.jspecify.annotations.NullMarked;
