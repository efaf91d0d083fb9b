package dev.proef.core.feature;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the sound blocks of an edited feature expand to, without any position, so that the next edit
 * expands only the blocks that it touches. One {@link ScenarioExpansion} fills it.
 */
final class ExpandedBlocks {
  /** One scenario, before any are numbered. */
  record Said(ScenarioId id, List<String> tags, ScenarioKey key, String wording) {}

  /**
   * @param inherited the tags and background that it was expanded under
   * @param steps what it counts against the limits, with {@code characters}
   */
  record Expanded(String inherited, List<Said> scenarios, long steps, long characters) {}

  private final @Nullable Expanded[] blocks;
  private final List<Said> scenarios = new ArrayList<>();

  ExpandedBlocks(EditedTree tree, @Nullable ExpandedBlocks earlier) {
    blocks = new Expanded[tree.tree().blocks().size()];
    if (earlier != null) {
      int after = tree.keptAfter();
      System.arraycopy(earlier.blocks, 0, blocks, 0, tree.keptBefore());
      System.arraycopy(
          earlier.blocks, earlier.blocks.length - after, blocks, blocks.length - after, after);
    }
  }

  @Nullable Expanded block(int index) {
    return blocks[index];
  }

  Said scenario(int index) {
    return scenarios.get(index);
  }

  List<String> wordings() {
    return scenarios.stream().map(Said::wording).toList();
  }

  /** Adds the scenarios of the next block, which is kept if it has {@code expanded} soundly. */
  void add(int index, List<Said> said, @Nullable Expanded expanded) {
    blocks[index] = expanded;
    for (int i = 0; i < said.size(); i++) {
      scenarios.add(said.get(i));
    }
  }
}
