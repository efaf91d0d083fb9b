/** Drives a proef command as a user would: on the command line, and from an editor. */
@NullMarked
package dev.proef.bench.drive;

import org.jspecify.annotations.NullMarked;
