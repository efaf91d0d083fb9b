/** Tells an IntelliJ-based IDE when and how to start the language server, and nothing else. */
@NullMarked
package dev.proef.intellij;

import org.jspecify.annotations.NullMarked;
