package dev.proef.core.pack;

import dev.proef.core.text.MappedText;
import dev.proef.core.yaml.Node;
import org.jspecify.annotations.Nullable;

/** One item of {@code expect}: a status, assert lines, or both. */
public record Expectation(Node node, @Nullable MappedText status, @Nullable MappedText hurl) {}
