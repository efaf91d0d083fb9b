package dev.proef.lsp.ide.symbol;

import dev.proef.core.bind.Arguments;
import dev.proef.core.bind.Binding;
import dev.proef.core.feature.Background;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.Examples;
import dev.proef.core.feature.Feature;
import dev.proef.core.feature.OutlinePlaceholder;
import dev.proef.core.feature.Row;
import dev.proef.core.feature.Rule;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Macro;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import dev.proef.lsp.ide.symbol.BoundFeature.Call;
import dev.proef.lsp.ide.symbol.BoundFeature.Script;
import dev.proef.lsp.ide.symbol.Occurrence.Role;
import dev.proef.lsp.ide.symbol.Symbol.Kind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the occurrences in a feature. */
final class FeatureNames {
  private final Source source;
  private final Span part;
  private final Symbols symbols;
  private final Set<Occurrence> found = new LinkedHashSet<>();

  private FeatureNames(Source source, Span part, Symbols symbols) {
    this.part = part;
    this.source = source;
    this.symbols = symbols;
  }

  static List<Occurrence> of(BoundFeature bound, Symbols symbols) {
    FeatureNames names = new FeatureNames(bound.file().source(), bound.part(), symbols);
    for (Script script : bound.scripts()) {
      Owner owner = owner(bound, script);
      script.calls().forEach(call -> names.call(call, owner));
    }
    bound.file().feature().ifPresent(names::outlines);
    return List.copyOf(names.found);
  }

  /** What the variables in a script's steps belong to. */
  static Owner owner(BoundFeature bound, Script script) {
    Scenario scenario = script.scenario();
    FileId file = bound.file().id();
    return scenario == null ? Owner.of(file) : Owner.of(file, scenario.span());
  }

  static Occurrence sentence(Source source, Step step, Owner macro) {
    return new Occurrence(
        new Symbol(Kind.MACRO, macro.part(), macro), source.at(step.sentenceSpan()), Role.SENTENCE);
  }

  private void call(Call call, Owner scenario) {
    Step step = call.step();
    for (Owner macro : call.macros()) {
      found.add(sentence(source, step, macro));
      if (!step.table().isEmpty() && symbols.macro(macro).filter(Macro::checksTable).isEmpty()) {
        tableKeys(step.table(), macro);
      }
      Set<String> params = symbols.actorParams(macro);
      if (!params.isEmpty()) {
        actors(step, params);
      }
    }
    for (MappedText text : step.texts()) {
      if (text.text().indexOf('{') < 0) {
        continue;
      }
      // An argument is resolved where it is spliced in, so it can read the macro's other params.
      found.addAll(NameScanner.references(text, call.macros()));
      found.addAll(NameScanner.reads(text, scenario));
    }
  }

  private void actors(Step step, Set<String> params) {
    if (symbols.snapshot().bind(step) instanceof Binding.Bound bound) {
      for (Arguments.Call call : Arguments.of(step, bound, problem -> {}).orElse(List.of())) {
        params.stream()
            .flatMap(param -> Stream.ofNullable(call.values().get(param)))
            .flatMap(value -> NameScanner.actor(value).stream())
            .filter(it -> it.file().equals(source.id()))
            .forEach(found::add);
      }
    }
  }

  private void tableKeys(List<Row> table, Owner macro) {
    for (Cell key :
        FeatureCursor.keys(table, symbols.macro(macro).map(Macro::rows).orElse(false))) {
      if (key.value().segments().stream().allMatch(segment -> segment.via() == null)) {
        add(new Symbol(Kind.PARAM, key.text(), macro), key.span(), Role.ARGUMENT);
      }
    }
  }

  private void outlines(Feature feature) {
    feature.scenarios().forEach(block -> outline(block, feature.background(), null));
    for (Rule rule : feature.rules()) {
      rule.scenarios().forEach(block -> outline(block, feature.background(), rule.background()));
    }
  }

  private void outline(
      ScenarioBlock block, @Nullable Background outer, @Nullable Background inner) {
    if (!block.isOutline()
        || !(block.span().meets(part)
            || (outer != null && outer.span().meets(part))
            || (inner != null && inner.span().meets(part)))) {
      return;
    }
    Owner owner = Owner.of(source.id(), block.span());
    for (Examples examples : block.examples()) {
      Row header = examples.header();
      for (Cell cell : header == null ? List.<Cell>of() : header.cells()) {
        add(new Symbol(Kind.COLUMN, cell.text(), owner), cell.span(), Role.DECLARATION);
      }
    }
    List<MappedText> texts = new ArrayList<>(List.of(source.slice(block.heading().name().span())));
    Stream.concat(
            Stream.of(outer, inner).filter(Objects::nonNull).flatMap(it -> it.steps().stream()),
            block.steps().stream())
        .forEach(step -> texts.addAll(step.texts()));
    for (MappedText text : texts) {
      for (OutlinePlaceholder placeholder : OutlinePlaceholder.in(text)) {
        Name name = placeholder.name();
        add(new Symbol(Kind.COLUMN, name.text(), owner), name.span(), Role.USE);
      }
    }
  }

  private void add(Symbol symbol, Span span, Role role) {
    if (!span.isEmpty()) {
      found.add(new Occurrence(symbol, source.at(span), role));
    }
  }
}
