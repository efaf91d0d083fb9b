/** Ties each sentence to the macro that it calls, and fills that macro's arguments. */
@NullMarked
package dev.proef.core.bind;

import org.jspecify.annotations.NullMarked;
