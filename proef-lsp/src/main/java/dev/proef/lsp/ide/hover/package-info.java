/** What the thing at a cursor means, in Markdown. No secret or credential is ever part of it. */
@NullMarked
package dev.proef.lsp.ide.hover;

import org.jspecify.annotations.NullMarked;
