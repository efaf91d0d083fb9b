/** Holds the command line to what the original tool was recorded doing. */
@NullMarked
package dev.proef.runner.compat;

import org.jspecify.annotations.NullMarked;
