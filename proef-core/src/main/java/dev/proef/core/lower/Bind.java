package dev.proef.core.lower;

import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import org.jspecify.annotations.Nullable;

/**
 * One {@code bind:} key, resolved.
 *
 * @param value unused for a secret
 * @param secret the secret that the key stands for, if it does
 */
public record Bind(String name, Location key, MappedText value, @Nullable String secret) {}
