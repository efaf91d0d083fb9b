/**
 * Macros and fragments: reading them, validating them, and finding them by name. Knows no features.
 */
@NullMarked
package dev.proef.core.pack;

import org.jspecify.annotations.NullMarked;
