package dev.proef.core.bind;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Spelling;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.Row;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Table;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fills a macro's params from a step: its captures, then its table, its docstring, and defaults.
 */
public final class Arguments {
  /** The param that receives a step's docstring. */
  public static final String DOCSTRING = "docstring";

  /**
   * One run of a macro.
   *
   * @param row the table row that it is for, under {@code table: rows}
   */
  public record Call(Map<String, MappedText> values, @Nullable Row row) {}

  private final Step step;
  private final Macro macro;
  private final Consumer<Diagnostic> problems;
  private final Map<String, MappedText> captured = new LinkedHashMap<>();

  /** The params that a reported mistake was probably meant to fill. */
  private final Set<String> excused = new HashSet<>();

  private boolean failed;

  private Arguments(Step step, Macro macro, Consumer<Diagnostic> problems) {
    this.step = step;
    this.macro = macro;
    this.problems = problems;
  }

  /** The calls that a step makes, usually one; absent after an error, which has been reported. */
  public static Optional<List<Call>> of(
      Step step, Binding.Bound bound, Consumer<Diagnostic> problems) {
    Arguments arguments = new Arguments(step, bound.macro(), problems);
    bound.captures().forEach(capture -> arguments.captured.put(capture.name(), capture.value()));
    List<Call> calls =
        bound.macro().rows() && !step.table().isEmpty()
            ? arguments.perRow()
            : List.of(arguments.once());
    if (step.docString().isPresent() && !bound.macro().declares(DOCSTRING)) {
      arguments.fail(
          arguments.at(
              Code.DOCSTRING_UNUSED,
              step.docString().get().span(),
              "macro `"
                  + bound.macro().name().text()
                  + "` has no `docstring` param, so this text is not used"));
    }
    return arguments.failed ? Optional.empty() : Optional.of(calls);
  }

  private Call once() {
    Map<String, MappedText> values = new LinkedHashMap<>(captured);
    for (Row row : step.table().isEmpty() || macro.checksTable() ? List.<Row>of() : step.table()) {
      if (row.cells().size() != 2) {
        fail(
            at(Code.BAD_TABLE, row.span(), "each row of this table must be `| param | value |`")
                .withHelp(
                    "for a header of params with one run per row, give the macro `table: rows`"));
        excused.addAll(macro.paramNames());
        break;
      }
      if (accepts(row.cells().get(0), values.keySet())) {
        values.put(row.cells().get(0).text(), row.cells().get(1).value());
      }
    }
    return complete(values, null);
  }

  private List<Call> perRow() {
    Row header = step.table().get(0);
    Set<String> taken = new HashSet<>(captured.keySet());
    for (Cell cell : header.cells()) {
      if (accepts(cell, taken)) {
        taken.add(cell.text());
      }
    }
    if (step.table().size() == 1) {
      fail(
          at(
              Code.BAD_TABLE,
              header.span(),
              "macro `"
                  + macro.name().text()
                  + "` runs once per row, and this table has only its header"));
    }
    List<Call> calls = new ArrayList<>();
    for (Row row : step.table().subList(1, step.table().size())) {
      Map<String, MappedText> values = new LinkedHashMap<>(captured);
      for (int i = 0; i < Math.min(header.cells().size(), row.cells().size()); i++) {
        values.put(header.cells().get(i).text(), row.cells().get(i).value());
      }
      calls.add(complete(values, row));
    }
    return calls;
  }

  private boolean accepts(Cell key, Set<String> taken) {
    if (!macro.declares(key.text())) {
      Spelling.nearest(key.text(), macro.paramNames()).ifPresent(excused::add);
      fail(
          at(
                  Code.UNKNOWN_TABLE_KEY,
                  key.span(),
                  "macro `" + macro.name().text() + "` has no param `" + key.text() + "`")
              .suggesting(key.text(), macro.paramNames()));
      return false;
    }
    if (taken.contains(key.text())) {
      fail(
          at(
                  Code.TABLE_CONFLICT,
                  key.span(),
                  "`"
                      + key.text()
                      + "` has a value already, from "
                      + (captured.containsKey(key.text()) ? "the sentence" : "this table"))
              .withHelp("give each param once"));
      return false;
    }
    return true;
  }

  private Call complete(Map<String, MappedText> values, @Nullable Row row) {
    if (macro.declares(DOCSTRING)) {
      step.docString().ifPresent(doc -> values.put(DOCSTRING, doc.text()));
    }
    for (Table.Item fallback : macro.defaults().rows()) {
      values.putIfAbsent(fallback.key().text(), fallback.value());
    }
    for (Name param : macro.params()) {
      if (!values.containsKey(param.text()) && excused.add(param.text())) {
        String how =
            param.text().equals(DOCSTRING)
                ? "a docstring under the step"
                : macro.rows()
                    ? "a table with a `" + param.text() + "` column"
                    : "a table row `| " + param.text() + " | value |`";
        fail(
            Code.MISSING_PARAM
                .at(
                    located(step.sentenceSpan()),
                    "macro `" + macro.name().text() + "` needs `" + param.text() + "`; add " + how)
                .withRelated(macro.at(param.span()), "the param"));
      }
    }
    // A run keeps these for every step, and most calls have one value or none.
    return new Call(values.size() > 1 ? values : Map.copyOf(values), row);
  }

  private void fail(Diagnostic problem) {
    failed = true;
    problems.accept(problem);
  }

  private Diagnostic at(Code code, Span span, String message) {
    return code.at(located(span), message).withRelated(macro.location(), "the macro");
  }

  private Location located(Span span) {
    return new Location(step.location().file(), span);
  }
}
