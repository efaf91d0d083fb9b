/**
 * What the names of a project stand for, and where each is written. Navigation, rename, semantic
 * tokens and hints all read this one model. It knows nothing of what is done with a name.
 */
@NullMarked
package dev.proef.lsp.ide.symbol;

import org.jspecify.annotations.NullMarked;
