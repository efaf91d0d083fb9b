/**
 * Judges of redacted exchanges, against an API's contract and against each other. They know neither
 * the engine nor the store, so a live run and a stored one get the same findings.
 */
@NullMarked
package dev.proef.core.oracle;

import org.jspecify.annotations.NullMarked;
