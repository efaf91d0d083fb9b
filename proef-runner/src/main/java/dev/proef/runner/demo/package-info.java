/** The example suite and the sample API that it tests. Knows nothing of how suites run. */
@NullMarked
package dev.proef.runner.demo;

import org.jspecify.annotations.NullMarked;
