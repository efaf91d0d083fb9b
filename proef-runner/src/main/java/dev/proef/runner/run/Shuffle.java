package dev.proef.runner.run;

import dev.proef.core.text.Hashes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An order that the run id fixes, so that a failure that depends on it can be repeated. */
public final class Shuffle {
  private Shuffle() {}

  public static <T> List<T> of(List<T> items, String runId) {
    List<T> shuffled = new ArrayList<>(items);
    long seed = Hashes.fnv1a(runId);
    for (int i = shuffled.size() - 1, draw = 0; i > 0; i--, draw++) {
      Collections.swap(
          shuffled, i, (int) Long.remainderUnsigned(Hashes.splitMix(seed, draw), i + 1L));
    }
    return shuffled;
  }
}
