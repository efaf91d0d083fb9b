/** Generates the suites that the benchmark runs on. */
@NullMarked
package dev.proef.bench.suite;

import org.jspecify.annotations.NullMarked;
