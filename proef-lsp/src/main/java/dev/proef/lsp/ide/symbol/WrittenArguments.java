package dev.proef.lsp.ide.symbol;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Binding;
import dev.proef.core.feature.Step;
import java.util.List;

/** The arguments in a step's own line. */
public final class WrittenArguments {
  private WrittenArguments() {}

  /**
   * What the captures of its macro take from a written step. In an outline that may be a
   * placeholder; there are none where a placeholder stands for the pattern's words.
   */
  public static List<Binding.Argument> of(Snapshot snapshot, Step written) {
    return snapshot.bind(written) instanceof Binding.Bound bound ? bound.captures() : List.of();
  }
}
