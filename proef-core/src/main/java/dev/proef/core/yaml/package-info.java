/** YAML as a tree with spans, which half-typed text yields too. Knows nothing of packs. */
@NullMarked
package dev.proef.core.yaml;

import org.jspecify.annotations.NullMarked;
