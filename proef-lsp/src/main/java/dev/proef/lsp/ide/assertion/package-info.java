/** Turns a value of a response into asserts and a capture, and finds where in the suite they go. */
@NullMarked
package dev.proef.lsp.ide.assertion;

import org.jspecify.annotations.NullMarked;
