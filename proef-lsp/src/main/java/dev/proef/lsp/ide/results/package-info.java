/** What can be run in a feature, and how the last results look in text that may have changed. */
@NullMarked
package dev.proef.lsp.ide.results;

import org.jspecify.annotations.NullMarked;
