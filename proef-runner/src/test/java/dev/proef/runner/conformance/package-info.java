/** Hurl files with what stock hurl made of each, and the tests that hold our engine to that. */
@NullMarked
package dev.proef.runner.conformance;

import org.jspecify.annotations.NullMarked;
