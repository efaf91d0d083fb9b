package dev.proef.lsp.server.run;

import dev.proef.core.event.RunEvent;
import dev.proef.lsp.ide.contract.Samples;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.HashMap;
import java.util.Map;

/** Remembers what each project's requests last answered, for completion. */
public final class LastResponses implements RunObserver {
  private final Map<OpenProject, Samples> samples = new HashMap<>();

  public LastResponses(Workspace workspace) {
    workspace.onChange((project, files) -> samples.keySet().removeIf(it -> !it.isOpen()));
  }

  public Samples of(OpenProject project) {
    return samples.computeIfAbsent(project, unused -> new Samples());
  }

  @Override
  public void event(Run run, RunEvent event) {
    if (event instanceof RunEvent.AttemptFinished attempt) {
      of(run.project()).add(run.snapshot(), attempt);
    }
  }
}
