/** Inlay hints: the param that each argument fills, and what the last run measured and captured. */
@NullMarked
package dev.proef.lsp.ide.hints;

import org.jspecify.annotations.NullMarked;
