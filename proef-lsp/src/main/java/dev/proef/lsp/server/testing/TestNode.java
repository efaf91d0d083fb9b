package dev.proef.lsp.server.testing;

import dev.proef.core.event.Labels;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.results.RunTarget;
import dev.proef.lsp.server.protocol.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * An item of the test tree.
 *
 * @param name a scenario's; other kinds have none
 * @param key a scenario's too
 * @param range its heading or its Examples row, so that most edits leave the tree as it is
 */
record TestNode(
    String kind,
    String label,
    @Nullable String name,
    @Nullable String key,
    Range range,
    List<String> tags,
    List<TestNode> children) {

  /** The tree of a file, if it has a scenario. */
  static Optional<TestNode> of(FeatureFile file) {
    return RunTarget.of(file).map(root -> of(file.source(), root));
  }

  private static TestNode of(Source source, RunTarget target) {
    Range range = Positions.range(source, target.line());
    Scenario first = target.scenarios().get(0);
    if (target.children().isEmpty()) {
      return new TestNode(
          "scenario",
          first.name(),
          first.name(),
          first.key().digest(),
          range,
          first.tags(),
          List.of());
    }
    // A group has the tags that all of its scenarios have, so a filter never takes in too much.
    List<String> tags = new ArrayList<>(first.tags());
    target.scenarios().forEach(it -> tags.retainAll(it.tags()));
    List<TestNode> children = target.children().stream().map(it -> of(source, it)).toList();
    return new TestNode(Labels.of(target.kind()), target.name(), null, null, range, tags, children);
  }
}
