/**
 * Editor features, a subpackage each: a snapshot and an offset go in, records come out. Knows no
 * protocol, files, clock or threads.
 */
@NullMarked
package dev.proef.lsp.ide;

import org.jspecify.annotations.NullMarked;
