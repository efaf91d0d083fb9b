/** Expands a scenario's sentences into Hurl text, with every {@code ${…}} resolved. */
@NullMarked
package dev.proef.core.lower;

import org.jspecify.annotations.NullMarked;
