package dev.proef.lsp.ide.reshape;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Arguments;
import dev.proef.core.bind.Binding;
import dev.proef.core.diag.Fix;
import dev.proef.core.event.Place;
import dev.proef.core.feature.Background;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.Dialect;
import dev.proef.core.feature.DocString;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Row;
import dev.proef.core.feature.Step;
import dev.proef.core.format.FeatureFormatter;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.PackKey;
import dev.proef.core.pattern.Match;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.FreeName;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.YamlText;
import dev.proef.lsp.ide.fix.Lines;
import dev.proef.lsp.ide.fix.MacroHome;
import dev.proef.lsp.ide.fix.PackEdits;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one sentence of several, with a new macro that uses theirs and passes their arguments on.
 */
final class ExtractMacro {
  /** The new macro's pattern, and the sentence that calls it. */
  private record Wording(String match, String sentence) {}

  private final Snapshot snapshot;
  private final FeatureFile feature;
  private final Source source;
  private final List<Step> steps;
  private final Optional<PackEdits> home;
  private final YamlText style;

  private final Set<String> params = new LinkedHashSet<>();

  /** The value of each param that the sentence captures, as written and with its quotes. */
  private final Map<String, String> captured = new LinkedHashMap<>();

  private final List<Wording> clauses = new ArrayList<>();
  private final List<List<String>> table = new ArrayList<>();
  private final Set<String> callees = new LinkedHashSet<>();
  private final List<String> uses = new ArrayList<>();
  private @Nullable DocString docString;

  private ExtractMacro(Snapshot snapshot, FeatureFile feature, List<Step> steps) {
    this.snapshot = snapshot;
    this.feature = feature;
    this.source = feature.source();
    this.steps = steps;
    this.home = MacroHome.nearestPack(snapshot, feature);
    this.style = home.map(PackEdits::style).orElse(YamlText.DEFAULT);
  }

  /** For a selection that touches steps of one scenario or Background. */
  static Optional<Reshaping> at(Snapshot snapshot, FeatureFile feature, Span selection) {
    if (selection.isEmpty()) {
      return Optional.empty();
    }
    List<Step> steps =
        feature.steps().stream()
            .filter(it -> it.span().start() < selection.end())
            .filter(it -> it.fullSpan().end() > selection.start())
            .toList();
    boolean together =
        !steps.isEmpty()
            && feature.scenarios().stream()
                .flatMap(
                    it ->
                        Stream.concat(
                            Stream.of(it.span()), it.backgrounds().stream().map(Background::span)))
                .anyMatch(it -> it.contains(extent(steps)));
    return together
        ? Optional.of(
            new Reshaping(
                Reshaping.Kind.EXTRACT,
                "Extract macro",
                () -> new ExtractMacro(snapshot, feature, steps).draft()))
        : Optional.empty();
  }

  private static Span extent(List<Step> steps) {
    return steps.get(0).span().union(steps.get(steps.size() - 1).fullSpan());
  }

  private List<Fix.Edit> draft() {
    int done = extent(steps).start();
    for (Step step : steps) {
      if (!(snapshot.bind(step) instanceof Binding.Bound bound)) {
        throw new RefusedEdit(
            "The step at "
                + Place.of(snapshot, step.location())
                + " does not call exactly one macro as it is written.");
      }
      if (bound.macro().checksTable()) {
        throw new RefusedEdit(
            "The step at "
                + Place.of(snapshot, step.location())
                + " checks a list against its table, which one macro cannot pass to another.");
      }
      Span lines = new Span(done, step.fullSpan().end());
      feature.comments().stream()
          .filter(lines::contains)
          .forEach(it -> uses.add(style.dash() + it.of(source.text()).strip()));
      add(step, bound.macro());
      done = lines.end();
    }
    String name = MacroHome.freeName(snapshot, name());
    Wording wording = wordings(name).filter(this::fits).findFirst().orElse(null);
    if (wording == null) {
      throw new RefusedEdit(
          "Every sentence that proef can make of these would match another macro too.");
    }
    List<Fix.Edit> edits = new ArrayList<>(List.of(macro(name, wording), sentence(wording)));
    nextKeyword().ifPresent(edits::add);
    return edits;
  }

  private void add(Step step, Macro callee) {
    callees.add(callee.name().text());
    Map<String, String> with = new LinkedHashMap<>();
    SentencePattern pattern = callee.pattern().orElseThrow();
    List<Span> values = pattern.match(step.text()).orElseThrow();
    List<String> slots = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String param = passOn(pattern.captures().get(i), with);
      captured.put(param, SentencePattern.withQuotes(step.text(), values.get(i)).of(step.text()));
      slots.add("{" + param + "}");
    }
    clauses.add(new Wording(pattern.filledWith(slots), step.text()));
    DocString own = step.docString().orElse(null);
    if (own != null && docString == null) {
      docString = own;
      params.add(Arguments.DOCSTRING);
      with.put(Arguments.DOCSTRING, "${" + Arguments.DOCSTRING + "}");
    } else if (own != null) {
      // A step has room for one docstring.
      with.put(Arguments.DOCSTRING, own.text().text());
    }
    if (callee.rows() && !step.table().isEmpty()) {
      useForEachRow(callee, step.table(), with);
      return;
    }
    for (Row row : step.table()) {
      if (row.cells().size() == 2) {
        String param = passOn(row.cells().get(0).text(), with);
        table.add(List.of(param, row.cells().get(1).span().of(source.text())));
      }
    }
    use(callee, with);
  }

  /** A new param, whose value goes to one of a callee's. */
  private String passOn(String theirs, Map<String, String> with) {
    String param =
        FreeName.like(theirs, it -> params.contains(it) || it.equals(Arguments.DOCSTRING));
    params.add(param);
    with.put(theirs, "${" + param + "}");
    return param;
  }

  private void useForEachRow(Macro callee, List<Row> rows, Map<String, String> common) {
    List<Cell> header = rows.get(0).cells();
    for (Row row : rows.subList(1, rows.size())) {
      Map<String, String> with = new LinkedHashMap<>(common);
      for (int i = 0; i < Math.min(header.size(), row.cells().size()); i++) {
        with.put(header.get(i).text(), row.cells().get(i).text());
      }
      use(callee, with);
    }
  }

  private void use(Macro callee, Map<String, String> with) {
    String margin = style.dash() + "  ";
    uses.add(
        style.dash() + "- " + style.block(PackKey.USE.spelling(), callee.name().text()).get(0));
    PackStep.table(style, 2 * style.unit().length() + margin.length(), PackKey.WITH, with)
        .forEach(line -> uses.add(margin + line));
  }

  /** After the first and the last macro that it uses. */
  private String name() {
    List<String> names = List.copyOf(callees);
    String last = names.get(names.size() - 1);
    return names.size() == 1
        ? last + "Steps"
        : names.get(0) + "And" + Character.toUpperCase(last.charAt(0)) + last.substring(1);
  }

  /**
   * The sentences as one. A pattern that starts or ends with a capture may match that too, and no
   * longer does when it is in brackets, or when only the macro's name and arguments are left.
   */
  private Stream<Wording> wordings(String name) {
    Wording joined = new Wording(joined(Wording::match), joined(Wording::sentence));
    String lead = captured.isEmpty() ? name : name + ": ";
    return Stream.of(
        joined,
        new Wording("(" + joined.match + ")", "(" + joined.sentence + ")"),
        new Wording(
            lead + arguments(param -> "{" + param + "}"),
            lead + arguments(param -> captured.getOrDefault(param, ""))));
  }

  private String arguments(UnaryOperator<String> value) {
    return captured.keySet().stream()
        .map(param -> param + " " + value.apply(param))
        .collect(Collectors.joining(", "));
  }

  private String joined(Function<Wording, String> part) {
    List<String> parts = clauses.stream().map(part).toList();
    if (parts.size() == 1) {
      return parts.get(0);
    }
    String and = feature.dialect().and().toLowerCase(Locale.ROOT);
    return String.join(", ", parts.subList(0, parts.size() - 1))
        + (and.endsWith(" ") || and.endsWith("'") ? " " : "")
        + and
        + parts.get(parts.size() - 1);
  }

  /** Whether the sentence would call the new macro alone, with the values that it has now. */
  private boolean fits(Wording wording) {
    String sentence = wording.sentence;
    SentencePattern pattern =
        Match.parse(MappedText.generated(wording.match), steps.get(0).location(), mistake -> {})
            .pattern();
    return pattern != null
        && pattern
            .match(sentence)
            .map(
                all ->
                    all.stream()
                        .map(it -> SentencePattern.withQuotes(sentence, it).of(sentence))
                        .toList())
            .equals(Optional.of(List.copyOf(captured.values())))
        && snapshot.vocabulary(snapshot.phaseOf(feature.id())).bind(MappedText.generated(sentence))
            instanceof Binding.Unbound
        && !MacroHome.steals(snapshot, pattern);
  }

  private Fix.Edit macro(String name, Wording wording) {
    Map<String, Object> head = new LinkedHashMap<>(Map.of(PackKey.MATCH.spelling(), wording.match));
    if (!params.isEmpty()) {
      head.put(PackKey.PARAMS.spelling(), List.copyOf(params));
    }
    List<String> lines = new ArrayList<>(style.block(name, head));
    lines.add(style.unit() + PackKey.STEPS.spelling() + ":");
    uses.forEach(line -> lines.add(style.unit() + line));
    return home.isPresent()
        ? MacroLines.add(home.get(), lines)
        : MacroLines.create(MacroHome.newPack(snapshot, feature), source, style, lines);
  }

  private Fix.Edit sentence(Wording wording) {
    StringBuilder text = new StringBuilder(wording.sentence);
    steps.stream()
        .flatMap(step -> step.table().stream())
        .findFirst()
        .map(row -> source.before(row.span().start()))
        .ifPresent(
            margin -> text.append(Lines.below(source, margin, FeatureFormatter.aligned(table))));
    if (docString != null) {
      text.append(source.lineBreak())
          .append(source.before(docString.span().start()))
          .append(docString.span().of(source.text()));
    }
    Span replaced = new Span(steps.get(0).sentenceSpan().start(), extent(steps).end());
    return new Fix.Edit(source.at(replaced), text.toString());
  }

  /**
   * An {@code And} that carried on from a {@code Then} among these steps becomes that {@code Then}.
   */
  private Optional<Fix.Edit> nextKeyword() {
    Dialect dialect = feature.dialect();
    List<Step> all = feature.steps();
    int index = all.indexOf(steps.get(steps.size() - 1)) + 1;
    Optional<Step> leader =
        steps.stream()
            .skip(1)
            .filter(it -> !dialect.continues(it.keyword()))
            .reduce((first, later) -> later)
            .filter(it -> !it.keyword().equals(steps.get(0).keyword()));
    return all.stream()
        .skip(index)
        .findFirst()
        .filter(next -> dialect.continues(next.keyword()) && !next.keyword().equals("*"))
        .flatMap(
            next ->
                leader.map(it -> new Fix.Edit(source.at(lead(next)), lead(it).of(source.text()))));
  }

  /** The keyword, and the space after it. */
  private static Span lead(Step step) {
    return new Span(step.span().start(), step.sentenceSpan().start());
  }
}
