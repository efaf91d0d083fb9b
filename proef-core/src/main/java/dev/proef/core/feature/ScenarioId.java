package dev.proef.core.feature;

import dev.proef.core.text.FileId;

/** A scenario's identity: its file, and its name after expansion and numbering. */
public record ScenarioId(FileId file, String name) {}
