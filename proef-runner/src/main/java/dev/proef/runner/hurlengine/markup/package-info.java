/** XPath 1.0 on XML and HTML. Nothing that a document names is ever fetched. */
@NullMarked
package dev.proef.runner.hurlengine.markup;

import org.jspecify.annotations.NullMarked;
