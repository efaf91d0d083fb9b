/**
 * Regexes in the dialect of Rust's regex crate, which Hurl uses, translated for RE2/J so that
 * matching takes linear time. Knows no file format.
 */
@NullMarked
package dev.proef.core.regex;

import org.jspecify.annotations.NullMarked;
