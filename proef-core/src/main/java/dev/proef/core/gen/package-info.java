/**
 * Generators, as functions of recorded choices, and the reading of their declarations. It knows
 * nothing of where a value is sent.
 */
@NullMarked
package dev.proef.core.gen;

import org.jspecify.annotations.NullMarked;
