package dev.proef.core.text;

/** A span in a file. */
public record Location(FileId file, Span span) {}
