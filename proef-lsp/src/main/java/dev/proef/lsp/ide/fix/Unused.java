package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.FileCheck;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The names of the macros and fragments that nothing uses. */
public record Unused(Set<String> macros, Set<String> fragments) {
  public static final Unused NONE = new Unused(Set.of(), Set.of());

  /**
   * Finds them. Absent while a mistake may hide a use.
   *
   * @param features the check of every feature
   */
  public static Optional<Unused> in(Snapshot snapshot, List<FileCheck> features) {
    Set<String> macros = new HashSet<>();
    Set<String> fragments = new HashSet<>();
    snapshot.packs().forEach(pack -> pack.macros().forEach(it -> macros.add(it.name().text())));
    snapshot
        .fragments()
        .files()
        .forEach(file -> file.fragments().forEach(it -> fragments.add(it.name().text())));
    for (Pack pack : snapshot.packs()) {
      if (pack.hidesMacros() || !pack.document().problems().isEmpty()) {
        return Optional.empty();
      }
      for (Macro macro : pack.macros()) {
        if (macro.malformed()) {
          return Optional.empty();
        }
        for (MacroStep step : macro.allSteps()) {
          if (step.body() instanceof MacroStep.Use use) {
            macros.remove(use.target().name());
          } else if (step.body() instanceof MacroStep.Ref ref) {
            fragments.remove(ref.target().name());
          }
        }
      }
    }
    features.forEach(check -> check.macros().forEach(macros::remove));
    return Optional.of(new Unused(macros, fragments));
  }

  /** The hints for one file. */
  public List<Diagnostic> hints(Snapshot snapshot, FileId file) {
    List<Diagnostic> hints = new ArrayList<>();
    for (Macro macro : snapshot.pack(file).map(Pack::macros).orElse(List.of())) {
      if (macros.contains(macro.name().text())) {
        hints.add(
            Code.UNUSED_MACRO.at(
                macro.location(), "no step or macro uses `" + macro.name().text() + "`"));
      }
    }
    for (Fragment fragment :
        snapshot.fragmentFile(file).map(FragmentFile::fragments).orElse(List.of())) {
      if (fragments.contains(fragment.name().text())) {
        hints.add(
            Code.UNUSED_FRAGMENT.at(
                fragment.location(), "no `ref` names `" + fragment.name().text() + "`"));
      }
    }
    return hints;
  }
}
