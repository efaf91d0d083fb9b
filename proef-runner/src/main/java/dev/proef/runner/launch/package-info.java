/**
 * The one place that wires a run: validation, secrets, state, the record and the engine. The
 * command line, the editor and JUnit all start runs here.
 */
@NullMarked
package dev.proef.runner.launch;

import org.jspecify.annotations.NullMarked;
