/**
 * Renames a symbol or a macro's sentence. Each rename is tried on a copy of the project first, and
 * refused with the reason when the project would then mean something else.
 */
@NullMarked
package dev.proef.lsp.ide.rename;

import org.jspecify.annotations.NullMarked;
