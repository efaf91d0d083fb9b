/** The commands, their options and their exit codes. Streams and signals come from a host. */
@NullMarked
package dev.proef.runner.cli;

import org.jspecify.annotations.NullMarked;
