package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Arguments;
import dev.proef.core.bind.Binding;
import dev.proef.core.bind.MacroStub;
import dev.proef.core.diag.Fix;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.OutlinePlaceholder;
import dev.proef.core.feature.Row;
import dev.proef.core.feature.Step;
import dev.proef.core.importing.write.Naming;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Operation;
import dev.proef.core.pack.PackKey;
import dev.proef.core.pattern.Match;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.LongQuotes;
import dev.proef.core.text.MappedText;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the macro that an unbound sentence asks for. */
final class SentenceFixes {
  private static final Pattern PARAM = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_-]*");

  private SentenceFixes() {}

  /** In the nearest pack, and in a new one. */
  static List<Fix> createMacro(Snapshot snapshot, Location sentence) {
    FeatureFile feature = snapshot.feature(sentence.file()).orElse(null);
    if (feature == null) {
      return List.of();
    }
    List<NewMacro> macros =
        feature
            .stepAt(sentence.span().start())
            .map(step -> macrosFor(snapshot, feature, step))
            .orElse(List.of());
    Optional<PackEdits> nearest = MacroHome.nearestPack(snapshot, feature);
    FileId fresh = MacroHome.newPack(snapshot, feature);
    List<Fix> fixes = new ArrayList<>();
    List<Fix> inFresh = new ArrayList<>();
    for (NewMacro macro : macros) {
      String lead =
          "Create macro `" + macro.name() + (macro.rows() ? "` with `table: rows` in " : "` in ");
      nearest
          .flatMap(macro::addTo)
          .ifPresent(edit -> fixes.add(new Fix(lead + edit.location().file(), List.of(edit))));
      inFresh.add(
          new Fix(lead + "a new pack, " + fresh, List.of(macro.create(fresh, feature.source()))));
    }

    fixes.addAll(inFresh);
    Contract contract = snapshot.inputs().contract();
    if (contract != null && !macros.isEmpty()) {
      NewMacro stub = macros.get(0);
      for (Operation operation :
          LikelyOperations.of(contract, stub.match().replaceAll("\\{[^}]*}", ""))) {
        String hurl = LikelyOperations.hurl(snapshot, contract, operation, stub.params());
        NewMacro macro = stub.sending(hurl);
        String summary = LongQuotes.cut(Naming.oneLine(operation.element().text("summary")));
        String title =
            "Create macro from operation "
                + operation.name()
                + (summary.isEmpty() ? "" : ": " + summary);
        Fix.Edit edit =
            nearest.flatMap(macro::addTo).orElseGet(() -> macro.create(fresh, feature.source()));
        fixes.add(new Fix(title, List.of(edit)));
      }
    }
    return fixes;
  }

  /**
   * The first draft that matches the sentence and takes none from another macro, for each reading
   * of its table.
   */
  private static List<NewMacro> macrosFor(Snapshot snapshot, FeatureFile feature, Step written) {
    Step unbound =
        FeatureCursor.sayings(feature, written)
            .map(FeatureCursor.Saying::step)
            .filter(step -> snapshot.bind(step) instanceof Binding.Unbound)
            .findFirst()
            .orElse(null);
    if (unbound == null) {
      return List.of();
    }
    MacroStub concrete = MacroStub.forSentence(unbound.text());
    return Stream.of(
            MacroStub.forOutline(
                written.text(), written.equals(unbound) ? List.of() : columns(written)),
            concrete,
            new MacroStub(concrete.name(), unbound.text(), List.of()))
        .distinct()
        .filter(stub -> fits(snapshot, stub, unbound))
        .findFirst()
        .stream()
        .flatMap(
            stub ->
                readings(unbound.table()).stream()
                    .map(rows -> complete(snapshot, stub, unbound, rows)))
        .toList();
  }

  /** Whether the first row may be a header, the likelier answer first. */
  private static List<Boolean> readings(List<Row> table) {
    if (table.size() < 2) {
      return List.of(false);
    }
    List<String> keys = FeatureCursor.keys(table, false).stream().map(Cell::text).toList();
    if (table.get(0).cells().size() != 2
        || Set.copyOf(keys).size() < keys.size()
        || !keys.stream().allMatch(PARAM.asMatchPredicate())) {
      return List.of(true);
    }
    return table.get(0).cells().stream().allMatch(it -> PARAM.matcher(it.text()).matches())
        ? List.of(false, true)
        : List.of(false);
  }

  private static List<String> columns(Step step) {
    return OutlinePlaceholder.in(step.text()).stream().map(it -> it.name().text()).toList();
  }

  private static boolean fits(Snapshot snapshot, MacroStub stub, Step step) {
    SentencePattern pattern =
        Match.parse(MappedText.generated(stub.match()), step.location(), mistake -> {}).pattern();
    return pattern != null
        && pattern.captures().equals(stub.params())
        && pattern.matches(step.text())
        && !MacroHome.steals(snapshot, pattern);
  }

  /** Adds the params that the step's table and docstring fill, and a request to start from. */
  private static NewMacro complete(Snapshot snapshot, MacroStub stub, Step step, boolean rows) {
    Set<String> params = new LinkedHashSet<>(stub.params());
    FeatureCursor.keys(step.table(), rows).forEach(cell -> params.add(cell.text()));
    step.docString().ifPresent(any -> params.add(Arguments.DOCSTRING));
    String base = BindValues.baseUrl(snapshot).orElse("http://localhost:8080");
    return new NewMacro(
        MacroHome.freeName(snapshot, stub.name()),
        stub.match(),
        List.copyOf(params),
        rows,
        Map.of(PackKey.HURL.spelling(), "GET " + base + "/\nHTTP 200\n"));
  }
}
