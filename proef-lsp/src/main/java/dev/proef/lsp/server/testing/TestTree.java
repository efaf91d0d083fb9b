package dev.proef.lsp.server.testing;

import dev.proef.core.analysis.Phase;
import dev.proef.core.text.FileId;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Uris;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.Publisher;
import dev.proef.lsp.server.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a client's copy of the test tree current, sending only the features that changed. */
final class TestTree {
  record ProjectInfo(
      String uri, String name, List<String> environments, @Nullable String environment) {}

  record FeatureInfo(String project, String uri, String path, TestNode root) {}

  record Changes(List<ProjectInfo> projects, List<FeatureInfo> changed, List<String> removed) {}

  private record Key(OpenProject project, FileId file) {}

  private final Client client;
  private final Workspace workspace;
  private final Set<Key> stale = new LinkedHashSet<>();
  private final Map<Key, FeatureInfo> sent = new HashMap<>();
  private @Nullable List<ProjectInfo> sentProjects;
  private boolean due;

  TestTree(Client client, Publisher publisher, Workspace workspace) {
    this.client = client;
    this.workspace = workspace;
    workspace.onChange(
        (project, files) -> {
          if (isWatched()) {
            due = true;
            files.forEach(file -> stale.add(new Key(project, file)));
          }
        });
    // Diagnostics go first, and a burst of keystrokes is described once.
    publisher.whenChecked(
        () -> {
          if (due) {
            sendChanges();
          }
        });
  }

  boolean isWatched() {
    return sentProjects != null;
  }

  void sendAll() {
    sent.clear();
    sentProjects = null;
    for (OpenProject project : workspace.projects()) {
      project.snapshot().featureIds().forEach(file -> stale.add(new Key(project, file)));
    }
    sendChanges();
  }

  static String uri(OpenProject project) {
    return Uris.uri(project.root());
  }

  private void sendChanges() {
    List<ProjectInfo> projects = workspace.projects().stream().map(TestTree::describe).toList();
    List<Key> keys = List.copyOf(stale);
    stale.clear();
    due = false;
    List<FeatureInfo> changed = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    for (Key key : keys) {
      FeatureInfo now = describe(key).orElse(null);
      FeatureInfo before = now == null ? sent.remove(key) : sent.put(key, now);
      if (before != null && (now == null || !now.uri.equals(before.uri))) {
        removed.add(before.uri);
      }
      if (now != null && !now.equals(before)) {
        changed.add(now);
      }
    }
    if (!changed.isEmpty() || !removed.isEmpty() || !projects.equals(sentProjects)) {
      sentProjects = projects;
      client.notify("proef/testsChanged", new Changes(projects, changed, removed));
    }
  }

  private static ProjectInfo describe(OpenProject project) {
    Path root = project.root();
    return new ProjectInfo(
        uri(project),
        Objects.requireNonNullElse(root.getFileName(), root).toString(),
        project.environments(),
        project.environment().orElse(null));
  }

  private static Optional<FeatureInfo> describe(Key key) {
    OpenProject project = key.project;
    if (!project.isOpen() || project.snapshot().phaseOf(key.file) != Phase.MAIN) {
      return Optional.empty();
    }
    return project
        .snapshot()
        .feature(key.file)
        .flatMap(TestNode::of)
        .map(root -> new FeatureInfo(uri(project), project.uri(key.file), key.file.path(), root));
  }
}
