/**
 * Feature files: a tree with spans over Cucumber's parser, and the scenarios that it expands to.
 * Knows nothing of macros.
 */
@NullMarked
package dev.proef.core.feature;

import org.jspecify.annotations.NullMarked;
