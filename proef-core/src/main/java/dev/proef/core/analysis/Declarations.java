package dev.proef.core.analysis;

import dev.proef.core.bind.Vocabulary;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.hurl.Entry;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Fragments;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's packs and fragments, with each suite's view of them, and how they differ from before.
 */
final class Declarations {
  private final Map<FileId, Pack> packs = new LinkedHashMap<>();
  private final Map<FileId, FragmentFile> fragmentFiles = new LinkedHashMap<>();
  private final Fragments fragments;
  private final Map<Phase, Vocabulary> vocabularies = new EnumMap<>(Phase.class);
  private final Set<String> changedMacros = new HashSet<>();
  private final Set<String> changedFragments = new HashSet<>();
  private final Lazy<List<Diagnostic>> hiding = new Lazy<>(this::findHiding);
  private final Lazy<Set<String>> saved = new Lazy<>(this::findSaved);
  private final Lazy<Set<String>> captured = new Lazy<>(this::findCaptured);

  /** Shares with {@code before} every tree whose text is unchanged. */
  Declarations(Inputs inputs, @Nullable Declarations before) {
    Layout layout = inputs.layout();
    List<FileId> corpus = Objects.requireNonNullElse(layout.fragments(), List.of());
    for (FileId file : corpus) {
      String text = inputs.texts().get(file);
      FragmentFile old = before == null ? null : before.fragmentFiles.get(file);
      if (text != null) {
        fragmentFiles.put(
            file,
            old != null && old.source().text().equals(text)
                ? old
                : FragmentFile.parse(new Source(file, text)));
      }
    }
    for (Phase phase : Phase.values()) {
      for (FileId file : layout.suite(phase).packs()) {
        String text = inputs.texts().get(file);
        Pack old = before == null ? null : before.packs.get(file);
        if (text != null && !packs.containsKey(file)) {
          packs.put(
              file,
              old != null && old.source().text().equals(text)
                  ? old
                  : Pack.parse(new Source(file, text)));
        }
      }
    }
    fragments =
        new Fragments(
            List.copyOf(fragmentFiles.values()),
            layout.fragments() != null,
            fragmentFiles.size() < corpus.size() || (corpus.isEmpty() && isMisconfigured(inputs)));
    if (before != null) {
      Differences.inPacks(before.packs, packs, changedMacros);
      Differences.inFragments(before.fragmentFiles, fragmentFiles, changedFragments);
    }
    Vocabulary main = vocabulary(inputs, Phase.MAIN, before, null);
    vocabularies.put(Phase.MAIN, main);
    for (Phase phase : List.of(Phase.SETUP, Phase.TEARDOWN)) {
      vocabularies.put(phase, vocabulary(inputs, phase, before, main));
    }
  }

  /** Whether a directory may seem empty only because the configuration does not lead to it. */
  private static boolean isMisconfigured(Inputs inputs) {
    return inputs.problems().stream()
        .anyMatch(it -> it.isError() && it.location().file().equals(inputs.layout().config()));
  }

  private Vocabulary vocabulary(
      Inputs inputs, Phase phase, @Nullable Declarations before, @Nullable Vocabulary fallback) {
    List<FileId> files = inputs.layout().suite(phase).packs();
    List<Pack> own = files.stream().map(packs::get).filter(Objects::nonNull).toList();
    boolean lost = phase == Phase.MAIN && files.isEmpty() && isMisconfigured(inputs);
    Catalog catalog =
        new Catalog(own, fragments, lost || own.size() < files.size(), inputs.texts()::get);
    if (before == null) {
      return Vocabulary.of(catalog, fallback);
    }
    Vocabulary old = before.vocabulary(phase);
    // A pack can join or leave one suite and stay in the project.
    Stream.concat(
            own.stream().filter(pack -> old.catalog().pack(pack.id()).isEmpty()),
            old.catalog().packs().stream().filter(pack -> catalog.pack(pack.id()).isEmpty()))
        .forEach(pack -> pack.macros().forEach(macro -> changedMacros.add(macro.name().text())));
    return old.updated(catalog, changedMacros, fallback);
  }

  Map<FileId, Pack> packs() {
    return packs;
  }

  Map<FileId, FragmentFile> fragmentFiles() {
    return fragmentFiles;
  }

  Fragments fragments() {
    return fragments;
  }

  Vocabulary vocabulary(Phase phase) {
    return Objects.requireNonNull(vocabularies.get(phase));
  }

  Set<String> changedMacros() {
    return changedMacros;
  }

  Set<String> changedFragments() {
    return changedFragments;
  }

  boolean hasRef() {
    return packs.values().stream().anyMatch(Pack::hasRef);
  }

  /** The mistakes that may hide a macro or a fragment, and so keep a sentence from binding. */
  List<Diagnostic> hidingProblems() {
    return hiding.get();
  }

  /** The names that some step saves as a global. */
  Set<String> saved() {
    return saved.get();
  }

  /** The names that some request captures. */
  Set<String> captured() {
    return captured.get();
  }

  private Stream<MacroStep> steps() {
    return packs.values().stream()
        .flatMap(pack -> pack.macros().stream())
        .flatMap(macro -> macro.allSteps().stream());
  }

  private List<Diagnostic> findHiding() {
    List<Diagnostic> found = new ArrayList<>();
    vocabularies
        .values()
        .forEach(vocabulary -> found.addAll(vocabulary.catalog().hidingProblems()));
    fragmentFiles.values().forEach(file -> found.addAll(file.problems()));
    return found;
  }

  private Set<String> findSaved() {
    return steps()
        .flatMap(step -> step.saveAs().rows().stream())
        .map(row -> row.key().text())
        .collect(Collectors.toSet());
  }

  private Set<String> findCaptured() {
    Stream<Entry> inline =
        steps()
            .flatMap(
                step ->
                    step.body() instanceof MacroStep.Inline block
                        ? block.tree().entries().stream()
                        : Stream.empty());
    Stream<Entry> shared =
        fragmentFiles.values().stream()
            .flatMap(file -> file.fragments().stream())
            .map(Fragment::entry);
    return Stream.concat(inline, shared)
        .flatMap(entry -> entry.captureNames().stream())
        .map(Name::text)
        .collect(Collectors.toSet());
  }
}
