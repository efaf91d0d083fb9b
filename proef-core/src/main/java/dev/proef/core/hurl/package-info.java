/**
 * Hurl 8 syntax: a tolerant parser, its tree, edits on that tree, and Hurl's regex dialect. It sees
 * only a string, and knows nothing of packs or of execution.
 */
@NullMarked
package dev.proef.core.hurl;

import org.jspecify.annotations.NullMarked;
