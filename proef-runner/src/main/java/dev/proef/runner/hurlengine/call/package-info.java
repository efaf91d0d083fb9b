/**
 * The request side of a Hurl entry: from its tree to its exchanges, with options, cookies,
 * credentials and redirects. It knows nothing of variables, captures, asserts or retries.
 */
@NullMarked
package dev.proef.runner.hurlengine.call;

import org.jspecify.annotations.NullMarked;
