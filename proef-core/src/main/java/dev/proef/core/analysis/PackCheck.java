package dev.proef.core.analysis;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.lint.ContractLint;
import dev.proef.core.lint.DeclarationLint;
import dev.proef.core.lint.LatentErrors;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.Pack;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks one pack, in every suite that has it. */
final class PackCheck {
  private PackCheck() {}

  /**
   * @param found what reading the file met
   * @param clean the names of the macros to pass over. Those in which nothing is found are added
   */
  static FileCheck of(Snapshot snapshot, Pack pack, Set<Diagnostic> found, Set<String> clean) {
    List<Catalog> catalogs =
        Stream.of(Phase.values())
            .map(snapshot::catalog)
            .filter(it -> it.pack(pack.id()).isPresent())
            .toList();
    Catalog main = snapshot.catalogOf(pack.id());
    Optional<ContractLint> contract = Checker.contractLint(snapshot);
    catalogs.forEach(catalog -> found.addAll(catalog.problemsOutsideMacros(pack)));
    pack.actors().forEach(actor -> found.addAll(LatentErrors.of(actor, main)));
    boolean resolved = true;
    Set<String> flawed = new HashSet<>();
    List<String> checked = new ArrayList<>();
    for (MacroBlock block : pack.blocks()) {
      String name = block.unplaced().name().text();
      if (clean.contains(name)) {
        continue;
      }
      Macro macro = block.macro();
      List<Diagnostic> own = new ArrayList<>();
      for (Catalog catalog : catalogs) {
        own.addAll(catalog.problemsInPack(macro));
        // An unknown name goes unreported while a broken file may hide it.
        if (!catalog.resolves(macro)) {
          resolved = false;
          flawed.add(name);
        }
      }
      own.addAll(DeclarationLint.of(macro, main));
      contract.ifPresent(lint -> own.addAll(lint.of(macro)));
      found.addAll(own);
      checked.add(name);
      if (!own.isEmpty()) {
        flawed.add(name);
      }
    }
    checked.stream().filter(name -> !flawed.contains(name)).forEach(clean::add);
    return FileCheck.of(List.copyOf(found), resolved);
  }
}
