/** What editors show of a suite: Markdown in which users' text stays text, and no credential. */
@NullMarked
package dev.proef.lsp.ide.markdown;

import org.jspecify.annotations.NullMarked;
