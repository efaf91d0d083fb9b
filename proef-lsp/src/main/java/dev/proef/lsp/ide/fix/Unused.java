package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Mentions;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.Pack;
import dev.proef.core.reuse.SharedMultimap;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The macros and fragments that nothing uses.
 *
 * @param called has a key for each macro that some sentence matches
 */
public record Unused(
    SharedMultimap<String, FileId> macros,
    SharedMultimap<String, Boolean> called,
    SharedMultimap<String, FileId> used,
    SharedMultimap<String, FileId> fragments,
    SharedMultimap<String, FileId> referred) {
  public static final Unused NONE =
      new Unused(
          new SharedMultimap<>(),
          new SharedMultimap<>(),
          new SharedMultimap<>(),
          new SharedMultimap<>(),
          new SharedMultimap<>());

  public static Unused of(Snapshot snapshot, SharedMultimap<String, Boolean> called) {
    Mentions mentions = snapshot.mentions();
    return new Unused(
        mentions.index(Mentions.Kind.DECLARES_MACRO),
        called,
        mentions.index(Mentions.Kind.USES),
        mentions.index(Mentions.Kind.DECLARES_FRAGMENT),
        mentions.index(Mentions.Kind.REFERS));
  }

  /** Whether a mistake in a pack may hide a use. */
  public static boolean mayBeHidden(Snapshot snapshot) {
    return snapshot.packs().stream().anyMatch(Pack::malformed);
  }

  /** The files whose hints differ from those that they had before. */
  public Set<FileId> changedSince(Unused before) {
    Set<FileId> files = new HashSet<>();
    Stream.of(
            macros.differingKeys(before.macros),
            called.differingKeys(before.called),
            used.differingKeys(before.used))
        .flatMap(Set::stream)
        .filter(name -> hasMacro(name) != before.hasMacro(name))
        .forEach(name -> files.addAll(macros.get(name)));
    Stream.of(fragments.differingKeys(before.fragments), referred.differingKeys(before.referred))
        .flatMap(Set::stream)
        .filter(name -> hasFragment(name) != before.hasFragment(name))
        .forEach(name -> files.addAll(fragments.get(name)));
    return files;
  }

  /** The hints for one file. */
  public List<Diagnostic> hints(Snapshot snapshot, FileId file) {
    List<Diagnostic> hints = new ArrayList<>();
    for (MacroBlock block : snapshot.pack(file).map(Pack::blocks).orElse(List.of())) {
      String name = block.unplaced().name().text();
      if (hasMacro(name)) {
        hints.add(Code.UNUSED_MACRO.at(block.location(), "no step or macro uses `" + name + "`"));
      }
    }
    for (Fragment fragment :
        snapshot.fragmentFile(file).map(FragmentFile::fragments).orElse(List.of())) {
      if (hasFragment(fragment.name().text())) {
        hints.add(
            Code.UNUSED_FRAGMENT.at(
                fragment.location(), "no `ref` names `" + fragment.name().text() + "`"));
      }
    }
    return hints;
  }

  private boolean hasMacro(String name) {
    return called.get(name).isEmpty() && used.get(name).isEmpty() && !macros.get(name).isEmpty();
  }

  private boolean hasFragment(String name) {
    return referred.get(name).isEmpty() && !fragments.get(name).isEmpty();
  }
}
