/** What is measured, how often, and the table that shows it. */
@NullMarked
package dev.proef.bench.measure;

import org.jspecify.annotations.NullMarked;
