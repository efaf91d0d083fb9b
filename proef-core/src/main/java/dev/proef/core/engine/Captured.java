package dev.proef.core.engine;

/** A capture that found its value. A redacted one must be neither shown nor saved. */
public record Captured(String name, Value value, boolean redacted) {}
