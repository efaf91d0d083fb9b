/**
 * Warnings about suites that are valid, but will not do what their author meant. They read the
 * trees that loading and lowering have built, and never stop a run.
 */
@NullMarked
package dev.proef.core.lint;

import org.jspecify.annotations.NullMarked;
