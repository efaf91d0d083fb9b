package dev.proef.lsp.server.testing;

import dev.proef.core.feature.ScenarioId;
import dev.proef.lsp.server.workspace.OpenProject;

/** A scenario as a client names it. */
record ScenarioRef(String uri, String name) {
  static ScenarioRef of(OpenProject project, ScenarioId id) {
    return new ScenarioRef(project.uri(id.file()), id.name());
  }
}
