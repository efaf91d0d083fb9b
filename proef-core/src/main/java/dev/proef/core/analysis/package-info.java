/**
 * The one analysis behind the editor, {@code --dry-run} and a run: snapshots, checks, invalidation.
 */
@NullMarked
package dev.proef.core.analysis;

import org.jspecify.annotations.NullMarked;
