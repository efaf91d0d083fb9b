package dev.proef.lsp.ide.trial;

import dev.proef.core.analysis.Inputs;
import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.event.Place;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.lsp.ide.symbol.BoundFeature;
import dev.proef.lsp.ide.symbol.Owner;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some edits, applied to a copy of the project. Each check throws a {@link RefusedEdit}. */
public final class EditTrial {
  private final Symbols before;
  private final Symbols after;
  private final List<Fix.Edit> edits;

  /** In each edited file, the end of every new text by its start. */
  private final Map<FileId, TreeMap<Integer, Integer>> written = new TreeMap<>();

  /** In each edited file, the end of every old text by its start. */
  private final Map<FileId, NavigableMap<Integer, Integer>> replaced = new HashMap<>();

  /**
   * An edit in a file that the project lacks creates that pack or fragment file.
   *
   * @throws RefusedEdit when two of them overlap
   */
  public EditTrial(Symbols before, Collection<Fix.Edit> unordered) {
    this.before = before;
    this.edits = unordered.stream().sorted(Fix.Edit.ORDER).toList();
    Map<FileId, String> texts = new HashMap<>();
    edits.stream()
        .collect(Collectors.groupingBy(edit -> edit.location().file()))
        .forEach((file, own) -> texts.put(file, applied(file, own)));
    this.after = before.next(copy(before.snapshot(), texts));
  }

  /** The trial of those edits that lie in another suite's files, if any do. */
  public static Optional<EditTrial> ofShared(Symbols suite, List<Fix.Edit> edits) {
    List<Fix.Edit> shared =
        edits.stream()
            .filter(it -> suite.snapshot().source(it.location().file()).isPresent())
            .toList();
    return shared.isEmpty() ? Optional.empty() : Optional.of(new EditTrial(suite, shared));
  }

  private static Snapshot copy(Snapshot snapshot, Map<FileId, String> texts) {
    Inputs inputs = snapshot.inputs();
    if (inputs.texts().keySet().containsAll(texts.keySet())) {
      return snapshot.withTexts(texts);
    }
    for (Map.Entry<FileId, String> text : texts.entrySet()) {
      inputs =
          inputs.texts().containsKey(text.getKey())
              ? inputs.withText(text.getKey(), text.getValue())
              : inputs.withNewFile(text.getKey(), text.getValue());
    }
    return Snapshot.of(inputs);
  }

  public List<Fix.Edit> edits() {
    return edits;
  }

  public Symbols after() {
    return after;
  }

  /** Whether a place in the copy lies in the text of an edit. */
  public boolean wrote(Location location) {
    TreeMap<Integer, Integer> spans = written.get(location.file());
    Map.Entry<Integer, Integer> edit =
        spans == null ? null : spans.floorEntry(location.span().start());
    return edit != null && location.span().end() <= edit.getValue();
  }

  /** A place in the copy, as {@code file:line}. */
  public Place place(Location location) {
    return Place.of(after.snapshot(), location);
  }

  /** A file that cannot be read in full may use the old words where we do not see them. */
  public void requireReadable(String words) {
    Location error = SyntaxErrors.mentioning(after.snapshot(), words).orElse(null);
    if (error != null) {
      throw new RefusedEdit(
          "There is a syntax error at "
              + place(error)
              + ", which may hide a use of `"
              + words
              + "`. Mend that first.");
    }
  }

  /** No file, and no scenario that the edits reach, may gain an error. */
  public void requireNoNewError() {
    Map<ScenarioId, Scenario> edited = new HashMap<>();
    for (FileId file : written.keySet()) {
      after
          .snapshot()
          .feature(file)
          .ifPresent(it -> it.scenarios().forEach(now -> edited.put(now.id(), now)));
    }
    requireKnown(declarationErrors(after.snapshot()), () -> declarationErrors(before.snapshot()));
    for (Scenario old : sample()) {
      Scenario now = written.containsKey(old.id().file()) ? edited.get(old.id()) : old;
      if (now != null) {
        requireKnown(
            after.snapshot().preparer().validate(now).errors(),
            () -> before.snapshot().preparer().validate(old).errors());
      }
    }
  }

  /** The refusal for an error that the copy has gained. */
  public RefusedEdit causing(Diagnostic error) {
    return new RefusedEdit(
        "That would cause an error at " + place(error.location()) + ": " + error.message() + ".");
  }

  /** The scenarios, as they were, that an edited file may matter to. */
  public List<Scenario> reached() {
    return reachedScripts().stream().flatMap(it -> Stream.ofNullable(it.scenario())).toList();
  }

  /** A macro's references resolve alike in every scenario, unless its arguments bring their own. */
  private List<Scenario> sample() {
    Set<Owner> seen = new HashSet<>();
    List<Scenario> sample = new ArrayList<>();
    for (BoundFeature.Script script : reachedScripts()) {
      Scenario scenario = Objects.requireNonNull(script.scenario());
      boolean news = written.containsKey(scenario.id().file());
      for (BoundFeature.Call call : script.calls()) {
        news |= !scenario.broken() && seen.addAll(call.macros());
        news |= call.step().texts().stream().anyMatch(text -> text.text().contains("{"));
      }
      if (news) {
        sample.add(scenario);
      }
    }
    return sample;
  }

  private List<BoundFeature.Script> reachedScripts() {
    Snapshot snapshot = before.snapshot();
    boolean all =
        written.containsKey(
            Objects.requireNonNullElse(snapshot.inputs().layout().config(), Builtins.ID));
    Set<String> macros = new HashSet<>();
    for (Phase phase : Phase.values()) {
      Catalog catalog = snapshot.catalog(phase);
      macros.addAll(
          catalog.withUsers(
              catalog.macros().stream()
                  .filter(this::isEdited)
                  .map(it -> it.name().text())
                  .collect(Collectors.toSet())));
    }
    List<BoundFeature.Script> reached = new ArrayList<>();
    for (BoundFeature feature : before.features()) {
      for (BoundFeature.Script script : feature.scripts()) {
        Scenario scenario = script.scenario();
        if (scenario != null
            && (all
                || isEdited(feature.file().id(), scenario.span())
                || scenario.backgrounds().stream()
                    .anyMatch(it -> isEdited(feature.file().id(), it.span()))
                || script.calls().stream()
                    .flatMap(it -> it.macros().stream())
                    .anyMatch(it -> macros.contains(it.part())))) {
          reached.add(script);
        }
      }
    }
    return reached;
  }

  private boolean isEdited(Macro macro) {
    Snapshot snapshot = before.snapshot();
    Pack pack = snapshot.pack(macro.file()).orElseThrow();
    Node.Pair shared = pack.bind().pair();
    return isEdited(macro.file(), macro.span())
        || (written.containsKey(macro.file()) && pack.document().usesAliases())
        || (shared != null && isEdited(macro.file(), shared.span()))
        || snapshot
            .fragments()
            .sentBy(macro)
            .anyMatch(fragment -> isEdited(fragment.file(), fragment.span()));
  }

  private boolean isEdited(FileId file, Span span) {
    Map.Entry<Integer, Integer> last =
        replaced.getOrDefault(file, Collections.emptyNavigableMap()).floorEntry(span.end());
    return last != null && last.getValue() >= span.start();
  }

  private String applied(FileId file, List<Fix.Edit> own) {
    String text = before.snapshot().source(file).map(Source::text).orElse("");
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (Fix.Edit edit : own) {
      Span span = edit.location().span();
      if (span.start() < done) {
        throw new RefusedEdit(
            "The text at "
                + Place.of(before.snapshot(), edit.location())
                + " would have to change in two ways.");
      }
      int start = result.append(text, done, span.start()).length();
      written
          .computeIfAbsent(file, it -> new TreeMap<>())
          .put(start, result.append(edit.text()).length());
      replaced.computeIfAbsent(file, it -> new TreeMap<>()).put(span.start(), span.end());
      done = span.end();
    }
    return result.append(text, done, text.length()).toString();
  }

  private List<Diagnostic> declarationErrors(Snapshot snapshot) {
    List<Diagnostic> found = new ArrayList<>(snapshot.config().diagnostics());
    snapshot.fragments().files().forEach(file -> found.addAll(snapshot.fragments().problems(file)));
    for (Phase phase : Phase.values()) {
      Catalog catalog = snapshot.catalog(phase);
      catalog.packs().forEach(pack -> found.addAll(catalog.problems(pack)));
    }
    written
        .keySet()
        .forEach(file -> snapshot.feature(file).ifPresent(it -> found.addAll(it.diagnostics())));
    return found.stream().filter(Diagnostic::isError).toList();
  }

  /** Positions and wording move with a rename, so errors are told apart by code and file. */
  private void requireKnown(List<Diagnostic> now, Supplier<List<Diagnostic>> then) {
    if (!now.isEmpty()) {
      List<String> known = new ArrayList<>(then.get().stream().map(EditTrial::identity).toList());
      for (Diagnostic error : now) {
        if (!known.remove(identity(error))) {
          throw causing(error);
        }
      }
    }
  }

  private static String identity(Diagnostic error) {
    return error.code() + " " + error.location().file();
  }
}
