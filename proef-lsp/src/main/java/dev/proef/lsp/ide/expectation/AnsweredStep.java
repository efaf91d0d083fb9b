package dev.proef.lsp.ide.expectation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Binding;
import dev.proef.core.diag.Fix;
import dev.proef.core.event.Check;
import dev.proef.core.event.DifferenceList;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Status;
import dev.proef.core.event.StepInfo;
import dev.proef.core.event.StepResult;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.DocString;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Row;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.feature.Step;
import dev.proef.core.hurl.JsonCheck;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.match.BodyMatch;
import dev.proef.core.match.ValueMatch;
import dev.proef.core.match.Wanted;
import dev.proef.core.match.WantedSyntax;
import dev.proef.core.pack.BodyExpectation;
import dev.proef.core.pack.Macro;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import dev.proef.lsp.ide.fix.Lines;
import dev.proef.lsp.ide.results.AttemptCache.Kept;
import dev.proef.lsp.ide.results.LastRun;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A step that has run, with the reply that a check in or under it judges.
 *
 * @param results those of its sentence, without cleanups
 * @param amongRows whether such a check judges the replies to other rows of a table too
 */
public record AnsweredStep(
    Snapshot snapshot,
    FeatureFile file,
    Step step,
    List<StepResult> results,
    Kept reply,
    boolean amongRows) {
  public static final String EXPECT = "Expect this response";
  public static final String UPDATE = "Update the expectation";

  /** A document made of more than this is past reading. */
  public static final int MAX_BYTES = 1 << 20;

  /**
   * @param now the scenario as it stands, which still says what it did in {@code last}
   * @param index of the step in it
   */
  public static Optional<AnsweredStep> of(
      Snapshot snapshot, Scenario now, int index, LastRun last) {
    Step ran = last.ran().steps().get(index);
    List<StepResult> own =
        last.steps().stream()
            .filter(it -> it.status() != Status.SKIPPED && isOf(it.step(), ran, last))
            .toList();
    int end = own.isEmpty() ? -1 : own.get(own.size() - 1).step().index();
    FeatureFile file = snapshot.feature(now.id().file()).orElseThrow();
    Step step = now.steps().get(index);
    return last.attempts().kept().stream()
        .filter(it -> it.step().index() <= end)
        .reduce((earlier, later) -> later)
        .map(reply -> new AnsweredStep(snapshot, file, step, own, reply, isAmongRows(reply, last)));
  }

  private static boolean isAmongRows(Kept reply, LastRun last) {
    return last.ran().steps().stream()
        .filter(
            it -> it.table().size() > 2 && it.location().equals(reply.step().sentence().location()))
        .flatMap(it -> last.snapshot().bind(it).macros().stream())
        .anyMatch(Macro::rows);
  }

  private static boolean isOf(StepInfo info, Step sentence, LastRun last) {
    return info.sentence().location().equals(sentence.location()) && !last.isCleanup(info);
  }

  /** Whether the reply looks like JSON, and is not that to one row of a table among several. */
  public boolean mayExpect() {
    return !amongRows
        && bodyText().filter(it -> it.stripLeading().matches("(?s)[\\[{\"].*")).isPresent();
  }

  /** A new step under this one. */
  public Optional<Fix> expect() {
    JsonNode body = mayExpect() ? body().orElse(null) : null;
    if (body == null) {
      return Optional.empty();
    }
    boolean checks =
        snapshot.bind(step).macros().stream().anyMatch(it -> it.expect() != null)
            || file.dialect().isThen(step.keyword());
    String sentence =
        (checks ? file.dialect().and() : file.dialect().then())
            + (ReplyDocument.hidesKeys(body) ? "the body contains:" : "the body matches:");
    Source source = file.source();
    String margin = source.before(step.span().start());
    String inner = margin + (margin.contains("\t") ? "\t" : ReplyDocument.INDENT);
    String document = "\"\"\"\n" + writer().write("", body, "") + "\n\"\"\"";
    String text =
        Lines.below(source, margin, List.of(sentence))
            + Lines.below(source, inner, document.lines().toList());
    return Optional.of(
        new Fix(
            EXPECT,
            List.of(Fix.Edit.insert(source, source.lineAt(step.fullSpan().end()).end(), text))));
  }

  /**
   * Absent unless the step failed on its docstring or table, and the reply says what goes there.
   */
  public Optional<Fix> update() {
    String failure =
        results.stream()
            .flatMap(it -> it.failures().stream())
            .map(Check::failure)
            .filter(Objects::nonNull)
            .map(Check.Failure::message)
            .filter(DifferenceList::isOne)
            .findFirst()
            .orElse(null);
    // An outline's document is that of every row.
    if (failure == null
        || !data(step).equals(data(step.written()))
        || !(snapshot.bind(step) instanceof Binding.Bound bound)) {
      return Optional.empty();
    }
    List<BodyExpectation> checks =
        step.table().isEmpty()
            ? WrittenMarkers.ofDocString(bound.macro())
            : bound.macro().bodyChecks().stream().filter(BodyExpectation::readsTable).toList();
    JsonNode body = checks.size() == 1 ? body().orElse(null) : null;
    if (body == null) {
      return Optional.empty();
    }
    JsonCheck.Kind kind = checks.get(0).kind();
    String path = bound.pathOf(checks.get(0));
    Function<String, DocumentUpdate> documents =
        text ->
            new DocumentUpdate(
                text,
                kind != JsonCheck.Kind.MATCHES,
                writer(),
                at -> DifferenceList.names(failure, at));
    try {
      JsonNode actual = BodyMatch.subject(kind, JsonPath.parse(path), body);
      Optional<Fix.Edit> edit =
          switch (kind) {
            case ITEMS -> updatedTable(actual, path, documents);
            case MATCHES, CONTAINS, EACH -> updatedDocument(kind, actual, path, documents);
            // Nothing says which item a row of `includes` was meant for.
            default -> Optional.empty();
          };
      return edit.map(it -> new Fix(UPDATE, List.of(it)));
    } catch (JsonPath.Invalid
        | JsonPath.TooCostly
        | WantedSyntax.Mistake
        | ValueMatch.Undecided unclear) {
      return Optional.empty();
    }
  }

  /** The texts of a step's docstring or cells. */
  private static List<String> data(Step step) {
    return Stream.concat(
            step.docString().stream().map(it -> it.text().text()),
            step.table().stream().flatMap(row -> row.cells().stream()).map(Cell::text))
        .toList();
  }

  private Optional<Fix.Edit> updatedTable(
      JsonNode actual, String path, Function<String, DocumentUpdate> documents)
      throws WantedSyntax.Mistake {
    List<Row> rows = step.written().table();
    Span whole = rows.get(0).span().union(rows.get(rows.size() - 1).span());
    return new TableUpdate(file.source(), writer(), documents)
        .of(rows, actual, path)
        .map(lines -> indented(lines, file.source().before(whole.start())).stripLeading())
        .filter(text -> !text.equals(whole.of(file.source().text())))
        .map(text -> new Fix.Edit(file.source().at(whole), text));
  }

  /** The document of {@code each} changes only where all items ask for the same change. */
  private Optional<Fix.Edit> updatedDocument(
      JsonCheck.Kind kind, JsonNode actual, String path, Function<String, DocumentUpdate> documents)
      throws WantedSyntax.Mistake {
    DocString doc = step.written().docString().orElse(null);
    if (doc == null || actual.isMissingNode()) {
      return Optional.empty();
    }
    String text = doc.text().text();
    Wanted wanted = WantedSyntax.readUnresolved(text);
    DocumentUpdate update = documents.apply(text);
    Set<String> updates = new HashSet<>();
    if (kind != JsonCheck.Kind.EACH) {
      updates.add(update.of(wanted, actual, path));
    } else if (actual.isArray()) {
      for (int i = 0; i < actual.size() && updates.size() < 2; i++) {
        updates.add(update.of(wanted, actual.get(i), path + "[" + i + "]"));
      }
    }
    Source source = file.source();
    Span lines =
        new Span(
            source.lineSpan(source.line(doc.span().start()) + 1).start(),
            source.lineSpan(source.line(doc.span().end()) - 1).end());
    return updates.stream()
        .filter(it -> updates.size() == 1 && !it.equals(text))
        .findFirst()
        .map(
            it ->
                new Fix.Edit(
                    source.at(lines), indented(it, file.source().before(doc.span().start()))));
  }

  private Optional<JsonNode> body() {
    return bodyText().flatMap(ReplyDocument::read);
  }

  private Optional<String> bodyText() {
    return Exchange.lastResponse(reply.attempt().exchanges())
        .map(Exchange.Response::body)
        .filter(body -> body.wholeSize() <= MAX_BYTES)
        .map(body -> body.text(StandardCharsets.UTF_8));
  }

  private ReplyDocument writer() {
    return new ReplyDocument(
        FeatureCursor.blockAt(file, step.span().start())
            .filter(ScenarioBlock::isOutline)
            .isPresent());
  }

  private String indented(String text, String margin) {
    return text.lines()
        .map(it -> it.isEmpty() ? it : margin + it)
        .collect(Collectors.joining(file.source().lineBreak()));
  }
}
