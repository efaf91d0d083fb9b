package dev.proef.lsp.ide.variables;

import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Fragments;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A {@code ref:} step with the fragment that it names. */
public record FragmentUse(Macro macro, MacroStep step, Fragment fragment, boolean requestOnly) {
  /** Those of one macro's own steps. */
  public static List<FragmentUse> in(Macro macro, Fragments fragments) {
    List<FragmentUse> uses = new ArrayList<>();
    for (MacroStep step : macro.allSteps()) {
      if (step.body() instanceof MacroStep.Ref ref) {
        fragments
            .find(ref.target())
            .ifPresent(found -> uses.add(new FragmentUse(macro, step, found, ref.requestOnly())));
      }
    }
    return uses;
  }

  public static List<FragmentUse> in(Pack pack, Fragments fragments) {
    return pack.macros().stream().flatMap(macro -> in(macro, fragments).stream()).toList();
  }

  /** The {@code bind} that gives this step a variable: the innermost of step, macro and pack. */
  public Optional<Table.Item> bind(String name, Pack pack) {
    return step.bind().get(name).or(() -> macro.bind().get(name)).or(() -> pack.bind().get(name));
  }
}
