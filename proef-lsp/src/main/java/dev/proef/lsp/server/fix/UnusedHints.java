package dev.proef.lsp.server.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.FileId;
import dev.proef.lsp.ide.fix.Unused;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Publisher;
import dev.proef.lsp.server.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Fades the macros and fragments that nothing uses. That depends on every feature, so it is worked
 * out once a project's checks are up to date, from what they bound.
 */
public final class UnusedHints {
  private record Known(Snapshot snapshot, Unused unused) {}

  private final Map<OpenProject, Known> known = new WeakHashMap<>();

  private UnusedHints() {}

  public static UnusedHints register(Workspace workspace, Publisher publisher) {
    UnusedHints hints = new UnusedHints();
    publisher.addSource(hints::in);
    publisher.whenChecked(() -> workspace.projects().forEach(it -> hints.update(it, publisher)));
    return hints;
  }

  List<Diagnostic> in(OpenProject project, FileId file) {
    Known last = known.get(project);
    return last == null
        ? List.of()
        : project.snapshot().shown(file, last.unused.hints(project.snapshot(), file));
  }

  private void update(OpenProject project, Publisher publisher) {
    Snapshot snapshot = project.snapshot();
    Known last = known.get(project);
    if (last != null && last.snapshot.equals(snapshot)) {
      return;
    }
    Unused before = last == null ? Unused.NONE : last.unused;
    // While a mistake hides uses, the hints stay as they were and so do not flicker.
    Unused now =
        Unused.mayBeHidden(snapshot)
            ? before
            : Unused.of(snapshot, project.analysis().calledMacros());
    known.put(project, new Known(snapshot, now));
    now.changedSince(before).forEach(file -> publisher.refresh(project, file));
  }
}
