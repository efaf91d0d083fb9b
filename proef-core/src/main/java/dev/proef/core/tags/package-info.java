/**
 * Tag expressions, globs and the tags that carry behaviour. Tags here never hold their {@code @}.
 */
@NullMarked
package dev.proef.core.tags;

import org.jspecify.annotations.NullMarked;
