/**
 * The search for a failing case of a property, and for a smaller one. It sees recorded choices and
 * verdicts, and knows neither generators nor requests.
 */
@NullMarked
package dev.proef.runner.property;

import org.jspecify.annotations.NullMarked;
