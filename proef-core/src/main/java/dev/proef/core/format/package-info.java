/** The canonical layout of packs and features, as edits that never change what a suite does. */
@NullMarked
package dev.proef.core.format;

import org.jspecify.annotations.NullMarked;
