/**
 * A project on disk: finding its configuration, discovering and reading its files, its environment,
 * secrets and saved globals. It knows nothing of running.
 */
@NullMarked
package dev.proef.runner.project;

import org.jspecify.annotations.NullMarked;
