package dev.proef.core.analysis;

import dev.proef.core.bind.Binding;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.config.Config;
import dev.proef.core.config.ConfigVariable;
import dev.proef.core.config.Settings;
import dev.proef.core.config.Silences;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.Step;
import dev.proef.core.gen.Generators;
import dev.proef.core.openapi.Deployment;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Fragments;
import dev.proef.core.pack.HurlRequests;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.reuse.FrozenMap;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Resolver;
import dev.proef.core.template.RunDate;
import dev.proef.core.template.Scope;
import dev.proef.core.template.Values;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project at one moment. It never changes, so a run keeps the one that it started from, and any
 * thread may read it.
 */
public final class Snapshot {
  private final Inputs inputs;
  private final @Nullable Source configSource;
  private final Config config;
  private final Settings settings;
  private final Values values;
  private final Declarations declarations;
  private final FrozenMap<FileId, TreeCache.Feature> features;
  private final SlugTable slugs;

  public static Snapshot of(Inputs inputs) {
    return new Snapshot(inputs, null, Set.of());
  }

  /** The project as it would be with other texts in some of its files. */
  public Snapshot withTexts(Map<FileId, String> texts) {
    Inputs next = inputs;
    for (Map.Entry<FileId, String> text : texts.entrySet()) {
      next = next.withText(text.getKey(), text.getValue());
    }
    return next(next, texts.keySet());
  }

  /** The snapshot after some files changed; it shares the trees of all others. */
  Snapshot next(Inputs next, Set<FileId> changed) {
    return new Snapshot(next, this, changed);
  }

  /** The same for a run that begins at a moment, from which dates are counted. */
  public Snapshot startingAt(Instant moment) {
    return new Snapshot(this, values.startingAt(moment));
  }

  private Snapshot(Snapshot same, Values values) {
    this.inputs = same.inputs;
    this.configSource = same.configSource;
    this.config = same.config;
    this.settings = same.settings;
    this.values = values;
    this.declarations = same.declarations;
    this.features = same.features;
    this.slugs = same.slugs;
  }

  private Snapshot(Inputs inputs, @Nullable Snapshot before, Set<FileId> changed) {
    this.inputs = inputs;
    FileId configFile = inputs.layout().config();
    String configText = configFile == null ? null : inputs.texts().get(configFile);
    boolean sameLayout = before != null && before.inputs.layout().equals(inputs.layout());
    if (before != null
        && Objects.equals(before.inputs.layout().config(), configFile)
        && (configFile == null || !changed.contains(configFile))) {
      configSource = before.configSource;
      config = before.config;
    } else {
      configSource =
          configFile == null || configText == null ? null : new Source(configFile, configText);
      config = configSource == null ? Config.defaults() : Config.parse(configSource);
    }
    settings = config.settings(inputs.profile());
    Lazy<Set<HiddenValue>> credentials = new Lazy<>(() -> SharedCredentials.of(this));
    values =
        new Values(
            texts(settings.url()),
            texts(settings.vars()),
            settings.headers(),
            inputs.environment(),
            inputs.globals(),
            inputs.runId(),
            RunDate.SAMPLE_START,
            it -> credentials.get().contains(it));
    if (before != null
        && sameLayout
        && before.declarations.api().isOf(inputs.contract())
        && before.keepsTreesOf(changed, inputs)) {
      declarations =
          changed.stream().anyMatch(before.declarations::has)
              ? new Declarations(inputs, before.declarations, changed)
              : before.declarations;
      features = before.features.with(TreeCache.FEATURES.edited(changed, inputs, before.features));
      slugs = new SlugTable(this, before.slugs);
    } else {
      declarations = new Declarations(inputs, before == null ? null : before.declarations);
      features =
          TreeCache.FEATURES.read(
              Stream.of(Phase.MAIN, Phase.SETUP, Phase.TEARDOWN)
                  .flatMap(phase -> inputs.layout().suite(phase).features().stream())
                  .toList(),
              inputs,
              before == null ? Map.of() : before.features);
      slugs = new SlugTable(this, features.keySet());
    }
  }

  /** Whether each file is a feature, pack or fragment file here, and still has a text. */
  private boolean keepsTreesOf(Set<FileId> files, Inputs next) {
    return files.stream()
        .allMatch(
            file ->
                (features.containsKey(file) || declarations.has(file))
                    && next.texts().containsKey(file));
  }

  private static Map<String, MappedText> texts(SortedMap<String, ConfigVariable> table) {
    Map<String, MappedText> texts = new LinkedHashMap<>();
    table.forEach((name, variable) -> texts.put(name, variable.value()));
    return texts;
  }

  public Inputs inputs() {
    return inputs;
  }

  public Config config() {
    return config;
  }

  /** The configuration under the active profile. */
  public Settings settings() {
    return settings;
  }

  /** What references resolve to. */
  public Values values() {
    return values;
  }

  /** The API's contract and address, if the project has a contract. */
  public Optional<Deployment> api() {
    String key = settings.contract().url();
    return Optional.ofNullable(inputs.contract())
        .map(
            it ->
                new Deployment(
                    it, key == null ? null : resolve("${url:" + key + "}").orElse(null)));
  }

  /** What a text comes to outside any macro; absent when a reference in it has no value there. */
  public Optional<String> resolve(String text) {
    return new Resolver(values.unshared(), (name, at) -> Optional.empty(), unused -> {})
        .resolve(MappedText.generated(text), Scope.EMPTY, new Location(Builtins.ID, Span.at(0)))
        .map(resolved -> resolved.spelt().text());
  }

  /** The text of any file of the project, or of the built-in pack. */
  public Optional<Source> source(FileId file) {
    return feature(file)
        .map(FeatureFile::source)
        .or(() -> pack(file).map(Pack::source))
        .or(() -> fragmentFile(file).map(FragmentFile::source))
        .or(
            () ->
                Optional.ofNullable(inputs.texts().get(file))
                    .filter(text -> Generators.isGrammar(file))
                    .map(text -> new Source(file, text)))
        .or(() -> Optional.ofNullable(configSource).filter(source -> source.id().equals(file)))
        .or(() -> Optional.ofNullable(inputs.contract()).flatMap(it -> it.source(file)));
  }

  /** What is written at a place; empty in a file that the project lacks. */
  public String text(Location place) {
    return source(place.file()).map(it -> place.span().of(it.text())).orElse("");
  }

  /** Some diagnostics of a file, without those that are silenced. */
  public List<Diagnostic> shown(FileId file, List<Diagnostic> found) {
    return Silences.shown(config, ownSource(file), found);
  }

  /** A warning for each name in a file's comments that silences nothing. */
  List<Diagnostic> idleSilences(FileId file) {
    return feature(file)
        .map(feature -> Silences.mistakes(feature.source(), feature.comments()))
        .orElseGet(() -> Silences.mistakes(ownSource(file)));
  }

  /** Empty for a file that the author did not write for proef, such as the contract. */
  private Source ownSource(FileId file) {
    String text = inputs.texts().get(file);
    return text == null
        ? new Source(file, "")
        : source(file).orElseGet(() -> new Source(file, text));
  }

  /** Every feature, once: the main suite's in discovery order, then setup and teardown. */
  public Set<FileId> featureIds() {
    return features.keySet();
  }

  /** A feature, which is parsed when first asked for. */
  public Optional<FeatureFile> feature(FileId file) {
    return Optional.ofNullable(features.get(file)).map(it -> it.tree().get());
  }

  /** What can be run in a .hurl file. */
  public Optional<HurlRequests> requests(FileId file) {
    return fragmentFile(file).flatMap(HurlRequests::of);
  }

  /** What can be run in a feature or a .hurl file. */
  public List<Scenario> scenarios(FileId file) {
    return feature(file)
        .map(FeatureFile::scenarios)
        .or(() -> requests(file).map(HurlRequests::all))
        .orElse(List.of());
  }

  /** Those of every feature. */
  public Stream<Scenario> scenarios() {
    return featureIds().stream().flatMap(file -> scenarios(file).stream());
  }

  /** The features that the layout lists for a suite. */
  public List<FeatureFile> features(Phase phase) {
    return inputs.layout().suite(phase).features().stream()
        .flatMap(file -> feature(file).stream())
        .toList();
  }

  /** The suite in which a feature is read and run. */
  public Phase phaseOf(FileId feature) {
    for (Phase phase : List.of(Phase.SETUP, Phase.TEARDOWN)) {
      if (inputs.layout().suite(phase).features().contains(feature)) {
        return phase;
      }
    }
    return Phase.MAIN;
  }

  /** The project's own packs. */
  public Collection<Pack> packs() {
    return declarations.packs().values();
  }

  /** The packs whose {@code use} or {@code ref} may mean a macro or a fragment of a file. */
  public Set<FileId> usersOf(FileId file) {
    Optional<Pack> pack = pack(file);
    List<String> names = new ArrayList<>();
    pack.ifPresent(it -> it.unplacedMacros().forEach(macro -> names.add(macro.name().text())));
    fragmentFile(file)
        .ifPresent(it -> it.fragments().forEach(fragment -> names.add(fragment.name().text())));
    return mentions().files(pack.isPresent() ? Mentions.Kind.USES : Mentions.Kind.REFERS, names);
  }

  /** Those of the files that are the project's packs, in load order. */
  public List<Pack> packs(Collection<FileId> files) {
    return declarations.packs().valuesOf(files);
  }

  /** One of the project's packs, or the built-in one. */
  public Optional<Pack> pack(FileId file) {
    return file.equals(Builtins.ID)
        ? Optional.of(Builtins.PACK)
        : Optional.ofNullable(declarations.packs().get(file));
  }

  public Optional<FragmentFile> fragmentFile(FileId file) {
    return Optional.ofNullable(declarations.fragmentFiles().get(file));
  }

  /** The macros of a pack; none for any other file. */
  public List<Macro> macros(FileId file) {
    return pack(file).map(Pack::macros).orElse(List.of());
  }

  /** Those that may have something written in a span. */
  public List<Macro> macrosOn(FileId file, Span span) {
    return pack(file).map(it -> it.macrosOn(span)).orElse(List.of());
  }

  /** The fragment in which a place lies. */
  public Optional<Fragment> fragmentAt(Location place) {
    return fragmentFile(place.file()).stream()
        .flatMap(file -> file.fragments().stream())
        .filter(it -> it.span().contains(place.span()))
        .findFirst();
  }

  public Fragments fragments() {
    return declarations.fragments();
  }

  public Vocabulary vocabulary(Phase phase) {
    return declarations.vocabulary(phase);
  }

  public Catalog catalog(Phase phase) {
    return vocabulary(phase).catalog();
  }

  /**
   * The catalog in which the names of a feature or pack resolve; for a shared pack, the main one.
   */
  public Catalog catalogOf(FileId file) {
    for (Phase phase : List.of(Phase.MAIN, Phase.SETUP, Phase.TEARDOWN)) {
      if (catalog(phase).pack(file).isPresent()) {
        return catalog(phase);
      }
    }
    return catalog(phaseOf(file));
  }

  public Mentions mentions() {
    return declarations.mentions();
  }

  /** The names that some request of the project captures. */
  public Set<String> capturedNames() {
    return mentions().names(Mentions.Kind.CAPTURES);
  }

  /** The names that some step of the project saves as a global. */
  public Set<String> savedNames() {
    return mentions().names(Mentions.Kind.SAVES);
  }

  /** What a step means. For an outline, take the step from one of its scenarios. */
  public Binding bind(Step step) {
    return vocabulary(phaseOf(step.location().file())).bind(step.sentence());
  }

  /** The name of a scenario's artifact, which no other scenario of the project has. */
  public String slug(ScenarioId id) {
    return slugs.of(id);
  }

  public ScenarioPreparer preparer() {
    return new ScenarioPreparer(this);
  }

  Declarations declarations() {
    return declarations;
  }
}
