/** Diagnostics as values: stable codes, suggestions and fixes. Knows no output format. */
@NullMarked
package dev.proef.core.diag;

import org.jspecify.annotations.NullMarked;
