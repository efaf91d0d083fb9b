/** The author-time {@code ${…}} references: finding them and resolving them. Knows no Hurl. */
@NullMarked
package dev.proef.core.template;

import org.jspecify.annotations.NullMarked;
