package dev.proef.core.feature;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import io.cucumber.messages.types.FeatureChild;
import io.cucumber.messages.types.RuleChild;
import io.cucumber.messages.types.TableRow;
import io.cucumber.messages.types.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns Cucumber's document, which knows only where things start, into a tree with spans. */
final class TreeBuilder {
  private final FeatureLines lines;
  private final Source source;
  private final PatchedText draft;
  private final GherkinRecovery recovery;
  private final List<Diagnostic> diagnostics;
  private final List<LostStep> lost = new ArrayList<>();

  /** The end of the last content built, which is where each enclosing block ends. */
  private int end;

  TreeBuilder(
      FeatureLines lines,
      PatchedText draft,
      GherkinRecovery recovery,
      List<Diagnostic> diagnostics) {
    this.lines = lines;
    this.source = lines.source();
    this.draft = draft;
    this.recovery = recovery;
    this.diagnostics = diagnostics;
  }

  Feature feature(io.cucumber.messages.types.Feature node) {
    Heading heading = heading(node.getLocation(), node.getTags(), node.getDescription(), false);
    Background background = null;
    List<ScenarioBlock> scenarios = new ArrayList<>();
    List<Rule> rules = new ArrayList<>();
    for (FeatureChild child : node.getChildren()) {
      background = child.getBackground().map(this::background).orElse(background);
      child.getScenario().flatMap(this::scenario).ifPresent(scenarios::add);
      child.getRule().map(this::rule).ifPresent(rules::add);
    }
    return new Feature(heading, spanFrom(heading), background, scenarios, rules);
  }

  /** Those of the descriptions built so far. */
  List<LostStep> lostSteps() {
    return lost;
  }

  private Rule rule(io.cucumber.messages.types.Rule node) {
    Heading heading = heading(node.getLocation(), node.getTags(), node.getDescription(), false);
    Background background = null;
    List<ScenarioBlock> scenarios = new ArrayList<>();
    for (RuleChild child : node.getChildren()) {
      background = child.getBackground().map(this::background).orElse(background);
      child.getScenario().flatMap(this::scenario).ifPresent(scenarios::add);
    }
    return new Rule(heading, spanFrom(heading), background, scenarios);
  }

  private Background background(io.cucumber.messages.types.Background node) {
    Heading heading = heading(node.getLocation(), List.of(), node.getDescription(), true);
    List<Step> steps = steps(node.getSteps());
    return new Background(heading, spanFrom(heading), steps);
  }

  /** Absent for a scenario that recovery made up to hold what stood in the wrong place. */
  private Optional<ScenarioBlock> scenario(io.cucumber.messages.types.Scenario node) {
    if (draft.isInserted(node.getLocation())) {
      return Optional.empty();
    }
    int firstLost = lost.size();
    Heading heading = heading(node.getLocation(), node.getTags(), node.getDescription(), true);
    List<Step> steps = steps(node.getSteps());
    List<Examples> examples = node.getExamples().stream().map(this::examples).toList();
    for (LostStep step : List.copyOf(lost.subList(firstLost, lost.size()))) {
      examples.forEach(table -> step.inFirstRow(table).ifPresent(lost::add));
    }
    return Optional.of(new ScenarioBlock(heading, spanFrom(heading), steps, examples));
  }

  private Examples examples(io.cucumber.messages.types.Examples node) {
    Heading heading = heading(node.getLocation(), node.getTags(), node.getDescription(), false);
    List<TableRow> nodes = new ArrayList<>(node.getTableHeader().stream().toList());
    nodes.addAll(node.getTableBody());
    List<Row> rows = rows(nodes, Code.RAGGED_EXAMPLES);
    return rows.isEmpty()
        ? new Examples(heading, spanFrom(heading), null, rows)
        : new Examples(heading, spanFrom(heading), rows.get(0), rows.subList(1, rows.size()));
  }

  private List<Step> steps(List<io.cucumber.messages.types.Step> nodes) {
    List<Step> steps = new ArrayList<>(nodes.size());
    for (io.cucumber.messages.types.Step node : nodes) {
      int line = draft.line(node.getLocation());
      Span span = reach(lines.span(line));
      List<Row> table =
          node.getDataTable().map(t -> rows(t.getRows(), Code.FEATURE_PARSE)).orElse(List.of());
      DocString doc = node.getDocString().map(this::docString).orElse(null);
      if (!draft.isReplaced(line)) {
        int keywordEnd = span.start() + node.getKeyword().stripTrailing().length();
        boolean intact = isEven(table) && !recovery.isDamaged(line, source.line(end));
        Span sentence = CodePoints.trimmed(source.text(), keywordEnd, span.end());
        steps.add(
            new Step(source, new Span(span.start(), keywordEnd), sentence, table, doc, intact));
      }
    }
    return List.copyOf(steps);
  }

  private DocString docString(io.cucumber.messages.types.DocString node) {
    int opener = draft.line(node.getLocation());
    Optional<Integer> forced = recovery.forcedEnd(opener);
    int last = forced.orElseGet(() -> lines.closer(opener));
    DocString doc =
        StepData.docString(lines, opener, last, forced.isEmpty() && last < lines.count());
    reach(doc.span());
    return doc;
  }

  private List<Row> rows(List<TableRow> nodes, Code whenRagged) {
    List<Row> rows = new ArrayList<>(nodes.size());
    for (TableRow node : nodes) {
      rows.add(StepData.row(source, reach(lines.span(draft.line(node.getLocation())))));
    }
    if (rows.isEmpty()) {
      return rows;
    }
    // If all later rows have the same width, blame the first row, which is probably being edited.
    boolean firstIsOdd = rows.size() > 2 && isEven(rows.subList(1, rows.size()));
    int width = rows.get(firstIsOdd ? 1 : 0).cells().size();
    for (Row row : rows) {
      Span line = lines.span(source.line(row.span().start()));
      Name rest = lines.name(row.span().end(), line.end());
      if (row.cells().size() != width) {
        Diagnostic ragged =
            whenRagged.at(
                source.at(line),
                "this row has " + row.cells().size() + " cell(s), and its table has " + width);
        diagnostics.add(rest.text().isEmpty() ? ragged : ragged.withHelp("end the row with `|`"));
      } else if (!rest.text().isEmpty() && !rest.text().startsWith("#")) {
        Fix.Edit close = Fix.Edit.insert(source, line.end(), " |");
        Diagnostic lost =
            Code.TEXT_AFTER_ROW.at(
                source.at(rest.span()), "text after a row's last `|` is ignored");
        diagnostics.add(lost.withFix(new Fix("End the row with `|`", List.of(close))));
      }
    }
    return rows;
  }

  private static boolean isEven(List<Row> rows) {
    return rows.stream().allMatch(row -> row.cells().size() == rows.get(0).cells().size());
  }

  private Heading heading(
      io.cucumber.messages.types.Location location,
      List<Tag> tags,
      String description,
      boolean takesSteps) {
    int line = draft.line(location);
    Span span = lines.span(line);
    if (draft.isInserted(location)) {
      Name nothing = new Name("", reach(Span.at(span.start())));
      return new Heading(tags(tags), nothing, nothing, List.of());
    }
    int colon = reach(span).of(lines.plain()).indexOf(':');
    int keywordEnd = colon < 0 ? span.end() : span.start() + colon;
    List<Name> prose = description(line, description);
    if (!prose.isEmpty()) {
      lost.addAll(new LostKeywords(lines, diagnostics).check(prose, takesSteps));
    }
    return new Heading(
        tags(tags),
        lines.name(span.start(), keywordEnd),
        lines.name(Math.min(keywordEnd + 1, span.end()), span.end()),
        prose);
  }

  private List<Name> description(int headingLine, String description) {
    long count = description.lines().filter(text -> !CodePoints.trim(text).isEmpty()).count();
    List<Name> prose = new ArrayList<>();
    int line = headingLine;
    while (prose.size() < count && (line = lines.next(line)) < lines.count()) {
      // A delimiter that recovery added may have been read as prose, though no line holds it.
      count -= draft.closesBefore(line) ? 1 : 0;
      if (prose.size() < count && !draft.isDropped(line)) {
        Span span = reach(new Span(lines.span(line).start(), source.lineSpan(line).end()));
        prose.add(new Name(span.of(source.text()), span));
      }
    }
    return prose;
  }

  private List<Name> tags(List<Tag> nodes) {
    List<Name> tags = new ArrayList<>(nodes.size());
    int from = 0;
    for (Tag node : nodes) {
      Span line = lines.span(draft.line(node.getLocation()));
      int start = lines.plain().indexOf(node.getName(), Math.max(from, line.start()));
      if (start >= 0 && node.getName().length() > 1) {
        from = start + node.getName().length();
        tags.add(new Name(node.getName().substring(1), new Span(start, from)));
      }
    }
    return tags;
  }

  private Span reach(Span span) {
    end = Math.max(end, span.end());
    return span;
  }

  private Span spanFrom(Heading heading) {
    return new Span(heading.keyword().span().start(), end);
  }
}
