/** JSONPath as RFC 9535 defines it, on Jackson's nodes. Knows nothing of Hurl. */
@NullMarked
package dev.proef.core.jsonpath;

import org.jspecify.annotations.NullMarked;
