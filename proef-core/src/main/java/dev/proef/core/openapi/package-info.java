/**
 * The operations and schemas of an API's OpenAPI document, and what written requests mean under it.
 * Knows nothing of runs, and never fetches: a reference is to a local file or is unreadable.
 */
@NullMarked
package dev.proef.core.openapi;

import org.jspecify.annotations.NullMarked;
