/** A step of the build, which the jar does not hold: linking what the JVM would at every start. */
@NullMarked
package dev.proef.cli.link;

import org.jspecify.annotations.NullMarked;
