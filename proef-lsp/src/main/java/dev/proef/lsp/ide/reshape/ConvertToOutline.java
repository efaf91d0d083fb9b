package dev.proef.lsp.ide.reshape;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Binding;
import dev.proef.core.diag.Fix;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Row;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.feature.Step;
import dev.proef.core.format.FeatureFormatter;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FreeName;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.fix.Lines;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns a scenario into an outline, whose one row of Examples holds the arguments that it had. */
final class ConvertToOutline {
  private record Column(String name, String param, String cell) {}

  private final Snapshot snapshot;
  private final FeatureFile feature;
  private final Source source;
  private final ScenarioBlock block;
  private final List<Column> columns = new ArrayList<>();
  private final List<Fix.Edit> edits = new ArrayList<>();

  private ConvertToOutline(Snapshot snapshot, FeatureFile feature, ScenarioBlock block) {
    this.snapshot = snapshot;
    this.feature = feature;
    this.source = feature.source();
    this.block = block;
  }

  /** For a scenario that has an argument, from any of its lines. */
  static Optional<Reshaping> at(Snapshot snapshot, FeatureFile feature, int offset) {
    int content = feature.source().trimmedLineAt(offset).start();
    return feature.blocks().stream()
        .filter(block -> !block.isOutline() && block.span().touches(content))
        .map(block -> new ConvertToOutline(snapshot, feature, block).withColumns())
        .filter(it -> !it.columns.isEmpty())
        .findFirst()
        .map(it -> new Reshaping(Reshaping.Kind.REWRITE, "Convert to outline", it::draft));
  }

  private ConvertToOutline withColumns() {
    for (Step step : block.steps()) {
      if (!(snapshot.bind(step) instanceof Binding.Bound bound)) {
        continue;
      }
      SentencePattern pattern = bound.macro().pattern().orElseThrow();
      List<Span> values = pattern.match(step.text()).orElseThrow();
      for (int i = 0; i < values.size(); i++) {
        String value = values.get(i).of(step.text());
        // A cell loses the spaces at its ends.
        if (CodePoints.trim(value).equals(value)) {
          String cell = Cell.escaped(value);
          replace(
              values.get(i).shift(step.sentenceSpan().start()),
              placeholder(pattern.captures().get(i), cell));
        }
      }
      if (!bound.macro().rows()
          && !bound.macro().checksTable()
          && step.table().stream().allMatch(it -> it.cells().size() == 2)) {
        table(step.table());
      }
    }
    return this;
  }

  private void table(List<Row> rows) {
    List<List<String>> cells = new ArrayList<>();
    for (Row row : rows) {
      Cell param = row.cells().get(0);
      String value = row.cells().get(1).span().of(source.text());
      cells.add(List.of(param.span().of(source.text()), placeholder(param.text(), value)));
    }
    List<String> lines = FeatureFormatter.aligned(cells);
    for (int i = 0; i < rows.size(); i++) {
      replace(rows.get(i).span(), lines.get(i));
    }
  }

  /** The same value for a param of the same name is one column. */
  private String placeholder(String param, String cell) {
    Column column =
        columns.stream()
            .filter(it -> it.param.equals(param) && it.cell.equals(cell))
            .findFirst()
            .orElse(null);
    if (column == null) {
      String name =
          FreeName.like(
              param.replaceAll("[^\\p{L}\\p{N}_-]", "_"),
              taken -> columns.stream().anyMatch(it -> it.name.equals(taken)));
      column = new Column(name, param, cell);
      columns.add(column);
    }
    return "<" + column.name + ">";
  }

  private List<Fix.Edit> draft() {
    Span keyword = block.heading().keyword().span();
    replace(keyword, feature.dialect().outline().get(0));
    Step last = block.steps().get(block.steps().size() - 1);
    String outer = source.before(keyword.start());
    String margin = source.before(last.span().start());
    String unit = margin.length() > outer.length() ? margin.substring(outer.length()) : "  ";
    List<String> lines = new ArrayList<>(List.of("", feature.dialect().examples().get(0) + ":"));
    FeatureFormatter.aligned(
            List.of(
                columns.stream().map(Column::name).toList(),
                columns.stream().map(Column::cell).toList()))
        .forEach(line -> lines.add(unit + line));
    replace(
        Span.at(source.lineAt(last.fullSpan().end()).end()), Lines.below(source, margin, lines));
    return edits;
  }

  private void replace(Span span, String text) {
    edits.add(new Fix.Edit(source.at(span), text));
  }
}
