/** How exchanges are kept beyond a run. Everything that arrives here is already redacted. */
@NullMarked
package dev.proef.runner.store;

import org.jspecify.annotations.NullMarked;
