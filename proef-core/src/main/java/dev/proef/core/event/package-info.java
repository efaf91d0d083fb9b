/**
 * What a run tells its listeners. Everything here is plain data, and holds no secret by the time a
 * listener sees it. The package knows no engine and no report format.
 */
@NullMarked
package dev.proef.core.event;

import org.jspecify.annotations.NullMarked;
