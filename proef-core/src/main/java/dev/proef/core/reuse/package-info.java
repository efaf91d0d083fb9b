/** Immutable values that one snapshot hands on to the next, so that an edit copies little. */
@NullMarked
package dev.proef.core.reuse;

import org.jspecify.annotations.NullMarked;
