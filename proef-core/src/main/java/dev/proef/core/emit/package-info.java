/** Writes a lowered scenario as the exact Hurl that runs, with its two sidecars. */
@NullMarked
package dev.proef.core.emit;

import org.jspecify.annotations.NullMarked;
