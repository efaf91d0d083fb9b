/** The {@code match:} patterns that tie sentences to macros. Knows neither features nor packs. */
@NullMarked
package dev.proef.core.pattern;

import org.jspecify.annotations.NullMarked;
