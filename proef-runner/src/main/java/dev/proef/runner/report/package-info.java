/**
 * One listener or renderer for each report format. All that reaches them is redacted already. They
 * know events and records, and neither the scheduler nor an engine.
 */
@NullMarked
package dev.proef.runner.report;

import org.jspecify.annotations.NullMarked;
