/** The benchmark's command line. */
@NullMarked
package dev.proef.bench.app;

import org.jspecify.annotations.NullMarked;
