/** Loopback servers that tests start for themselves. */
@NullMarked
package dev.proef.runner.testing;

import org.jspecify.annotations.NullMarked;
