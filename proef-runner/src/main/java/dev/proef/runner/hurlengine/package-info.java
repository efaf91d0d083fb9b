/**
 * The Hurl engine: it steers an entry, fills its templates, and judges the response with Hurl's
 * queries, filters and predicates. Building and sending the request is left to {@code call}.
 */
@NullMarked
package dev.proef.runner.hurlengine;

import org.jspecify.annotations.NullMarked;
