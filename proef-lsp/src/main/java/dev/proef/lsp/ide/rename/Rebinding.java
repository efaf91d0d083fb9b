package dev.proef.lsp.ide.rename;

import dev.proef.core.bind.Binding;
import dev.proef.core.event.Place;
import dev.proef.core.feature.Step;
import dev.proef.core.text.MappedText;
import dev.proef.lsp.ide.symbol.BoundFeature;
import dev.proef.lsp.ide.symbol.BoundFeature.Call;
import dev.proef.lsp.ide.symbol.Owner;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks that every step still calls the macro that it did, with the same arguments. */
final class Rebinding {
  private Rebinding() {}

  static void requireSame(Symbols before, Symbols after) {
    for (BoundFeature then : before.features()) {
      BoundFeature now = after.feature(then.file().id()).orElseThrow();
      if (now.equals(then)) {
        continue;
      }
      List<Call> old = then.calls().toList();
      List<Call> calls = now.calls().toList();
      if (old.size() != calls.size()) {
        throw new RefusedEdit(
            "That would change which lines of " + now.file().id() + " are steps.");
      }
      for (int i = 0; i < old.size(); i++) {
        Call call = calls.get(i);
        if (!old.get(i).macros().equals(call.macros())) {
          throw changed(after, call, "match " + names(call.macros()));
        }
        Map<String, String> had = values(before, old.get(i).step());
        values(after, call.step())
            .forEach(
                (what, value) -> {
                  if (!value.equals(had.get(what))) {
                    throw changed(
                        after,
                        call,
                        "have `%s` for %s instead of `%s`".formatted(value, what, had.get(what)));
                  }
                });
      }
    }
  }

  private static String names(List<Owner> macros) {
    return macros.isEmpty()
        ? "no macro"
        : macros.stream().map(it -> "`" + it.part() + "`").collect(Collectors.joining(" and "));
  }

  /** A cell that is reworded for one step may also fill another's table or docstring. */
  private static Map<String, String> values(Symbols symbols, Step step) {
    Map<String, String> values = new LinkedHashMap<>();
    if (symbols.snapshot().bind(step) instanceof Binding.Bound bound) {
      bound.captures().forEach(it -> values.put("`{" + it.name() + "}`", it.value().text()));
    }
    values.put(
        "its table or docstring",
        step.texts().stream().skip(1).map(MappedText::text).collect(Collectors.joining(" | ")));
    return values;
  }

  private static RefusedEdit changed(Symbols after, Call call, String how) {
    Place place = Place.of(after.snapshot(), call.step().location());
    return new RefusedEdit("The step at " + place + " would " + how + ".");
  }
}
