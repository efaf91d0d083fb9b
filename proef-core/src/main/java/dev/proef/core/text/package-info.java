/** Files, positions and text that remembers where it came from. Knows no file format. */
@NullMarked
package dev.proef.core.text;

import org.jspecify.annotations.NullMarked;
