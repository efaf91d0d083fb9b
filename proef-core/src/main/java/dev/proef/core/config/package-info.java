/** {@code proef.toml}: its keys, its mistakes, and the settings that a profile leaves in force. */
@NullMarked
package dev.proef.core.config;

import org.jspecify.annotations.NullMarked;
