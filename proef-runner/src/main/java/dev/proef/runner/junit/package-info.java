/**
 * A JUnit Platform engine, so that build tools and IDEs run a suite as tests. It is the only
 * package that knows JUnit, and it starts runs as the command line does.
 */
@NullMarked
package dev.proef.runner.junit;

import org.jspecify.annotations.NullMarked;
