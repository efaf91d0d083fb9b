package dev.proef.core.analysis;

import dev.proef.core.bind.Vocabulary;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.gen.ApiGenerators;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Fragments;
import dev.proef.core.pack.Pack;
import dev.proef.core.reuse.FrozenMap;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.FileId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's packs and fragments, with each suite's view of them, and how they differ from before.
 */
final class Declarations {
  private final FrozenMap<FileId, Pack> packs;
  private final FrozenMap<FileId, FragmentFile> fragmentFiles;
  private final Fragments fragments;
  private final Mentions mentions;
  private final Map<Phase, Vocabulary> vocabularies = new EnumMap<>(Phase.class);
  private final Set<String> changedMacros = new HashSet<>();
  private final Set<String> changedFragments = new HashSet<>();
  private final Lazy<List<Diagnostic>> hiding = new Lazy<>(this::findHiding);

  /** Shares with {@code before} every tree whose text is unchanged. */
  Declarations(Inputs inputs, @Nullable Declarations before) {
    Layout layout = inputs.layout();
    List<FileId> corpus = Objects.requireNonNullElse(layout.fragments(), List.of());
    fragmentFiles =
        TreeCache.FRAGMENTS.read(corpus, inputs, before == null ? Map.of() : before.fragmentFiles);
    packs =
        TreeCache.PACKS.read(
            Stream.of(Phase.values()).flatMap(it -> layout.suite(it).packs().stream()).toList(),
            inputs,
            before == null ? Map.of() : before.packs);
    fragments =
        new Fragments(
            fragmentFiles,
            layout.fragments() != null,
            fragmentFiles.size() < corpus.size() || (corpus.isEmpty() && isMisconfigured(inputs)));
    mentions = new Mentions(packs, fragmentFiles);
    if (before != null) {
      Set<FileId> files = new HashSet<>();
      Stream.of(before.packs, packs, before.fragmentFiles, fragmentFiles)
          .forEach(trees -> files.addAll(trees.keySet()));
      findChanged(before, files);
    }
    ApiGenerators api =
        before != null && before.api().isOf(inputs.contract())
            ? before.api()
            : new ApiGenerators(inputs.contract());
    addVocabularies((phase, fallback) -> vocabulary(inputs, api, phase, before, fallback));
  }

  /** After an edit to files that {@code before} has too; it looks at no other. */
  Declarations(Inputs inputs, Declarations before, Set<FileId> edited) {
    Map<FileId, Pack> editedPacks = TreeCache.PACKS.edited(edited, inputs, before.packs);
    Map<FileId, FragmentFile> editedFragments =
        TreeCache.FRAGMENTS.edited(edited, inputs, before.fragmentFiles);
    packs = before.packs.with(editedPacks);
    fragmentFiles = before.fragmentFiles.with(editedFragments);
    fragments = before.fragments.with(editedFragments);
    mentions = new Mentions(packs, fragmentFiles, before, edited);
    findChanged(before, edited);
    addVocabularies(
        (phase, fallback) -> {
          Vocabulary old = before.vocabulary(phase);
          Catalog catalog = old.catalog().with(editedPacks, fragments, inputs.texts()::get);
          return old.updated(catalog, changedMacros, fallback);
        });
  }

  private void findChanged(Declarations before, Set<FileId> files) {
    ChangedDeclarations.inPacks(files, before.packs, packs, changedMacros);
    ChangedDeclarations.inFragments(files, before.fragmentFiles, fragmentFiles, changedFragments);
  }

  private void addVocabularies(BiFunction<Phase, @Nullable Vocabulary, Vocabulary> make) {
    Vocabulary main = make.apply(Phase.MAIN, null);
    vocabularies.put(Phase.MAIN, main);
    for (Phase phase : List.of(Phase.SETUP, Phase.TEARDOWN)) {
      vocabularies.put(phase, make.apply(phase, main));
    }
  }

  /** Whether a directory may seem empty only because the configuration does not lead to it. */
  private static boolean isMisconfigured(Inputs inputs) {
    return inputs.problems().stream()
        .anyMatch(it -> it.isError() && it.location().file().equals(inputs.layout().config()));
  }

  private Vocabulary vocabulary(
      Inputs inputs,
      ApiGenerators api,
      Phase phase,
      @Nullable Declarations before,
      @Nullable Vocabulary fallback) {
    List<FileId> files = inputs.layout().suite(phase).packs();
    List<Pack> own = files.stream().map(packs::get).filter(Objects::nonNull).toList();
    boolean lost = phase == Phase.MAIN && files.isEmpty() && isMisconfigured(inputs);
    Catalog catalog =
        new Catalog(own, fragments, lost || own.size() < files.size(), inputs.texts()::get, api);
    if (before == null) {
      return Vocabulary.of(catalog, fallback);
    }
    Vocabulary old = before.vocabulary(phase);
    // A pack can join or leave one suite and stay in the project.
    Stream.concat(
            own.stream().filter(pack -> old.catalog().pack(pack.id()).isEmpty()),
            old.catalog().packs().stream().filter(pack -> catalog.pack(pack.id()).isEmpty()))
        .forEach(
            pack -> pack.unplacedMacros().forEach(macro -> changedMacros.add(macro.name().text())));
    return old.updated(catalog, changedMacros, fallback);
  }

  FrozenMap<FileId, Pack> packs() {
    return packs;
  }

  Map<FileId, FragmentFile> fragmentFiles() {
    return fragmentFiles;
  }

  ApiGenerators api() {
    return vocabulary(Phase.MAIN).catalog().generators().api();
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
    return !mentions.names(Mentions.Kind.REFERS).isEmpty();
  }

  /** The mistakes that may hide a macro or a fragment, and so keep a sentence from binding. */
  List<Diagnostic> hidingProblems() {
    return hiding.get();
  }

  Mentions mentions() {
    return mentions;
  }

  boolean has(FileId file) {
    return packs.containsKey(file) || fragmentFiles.containsKey(file);
  }

  private List<Diagnostic> findHiding() {
    List<Diagnostic> found = new ArrayList<>();
    vocabularies
        .values()
        .forEach(vocabulary -> found.addAll(vocabulary.catalog().hidingProblems()));
    fragmentFiles.values().forEach(file -> found.addAll(file.problems()));
    return found;
  }
}
