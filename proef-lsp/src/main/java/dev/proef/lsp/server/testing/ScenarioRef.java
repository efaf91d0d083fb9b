package dev.proef.lsp.server.testing;

import dev.proef.core.feature.ScenarioId;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.workspace.OpenProject;
import org.jspecify.annotations.Nullable;

/** A scenario as a client names it. */
record ScenarioRef(String uri, String name) {
  /** Gson fills in what a client leaves out with null. */
  static ScenarioRef whole(@Nullable ScenarioRef ref) {
    if (ref == null || ref.uri == null || ref.name == null) {
      throw Refusal.invalidParams("a scenario needs its `uri` and its `name`");
    }
    return ref;
  }

  static ScenarioRef of(OpenProject project, ScenarioId id) {
    return new ScenarioRef(project.uri(id.file()), id.name());
  }
}
