/**
 * The seam between deciding what to run and running it: engines and their sessions, a scenario's
 * variables, and what an entry yields. It knows no transport.
 */
@NullMarked
package dev.proef.core.engine;

import org.jspecify.annotations.NullMarked;
