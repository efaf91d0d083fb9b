/**
 * {@code proef dap}: steps through scenarios over the Debug Adapter Protocol. The runner holds a
 * scenario at its gate and masks what can be seen there; this package decides where to stop.
 */
@NullMarked
package dev.proef.lsp.debug;

import org.jspecify.annotations.NullMarked;
