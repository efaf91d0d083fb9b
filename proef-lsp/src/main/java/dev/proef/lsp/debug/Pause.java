package dev.proef.lsp.debug;

import dev.proef.runner.project.ProefException;
import dev.proef.runner.run.Checkpoint;
import dev.proef.runner.run.Inspection;
import java.util.List;

/**
 * A scenario that is held.
 *
 * @param levels those entered so far, the outermost first
 * @param reason as the protocol spells it
 * @param hits the ids of the breakpoints that stopped it
 */
record Pause(Checkpoint checkpoint, List<Level> levels, String reason, List<Integer> hits) {
  Inspection state() {
    return checkpoint.state();
  }

  /** The level with a frame id, which counts from 1. */
  Level level(int frameId) {
    if (frameId < 1 || frameId > levels.size()) {
      throw ProefException.user("there is no frame " + frameId);
    }
    return levels.get(frameId - 1);
  }
}
