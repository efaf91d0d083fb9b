package dev.proef.lsp.ide.hover;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.ExampleRow;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.feature.Step;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.Slot;
import dev.proef.core.lower.Bind;
import dev.proef.core.lower.CallFrame;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.lower.Payload;
import dev.proef.core.pack.Macro;
import dev.proef.core.template.Credentials;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.template.Values;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.JsonString;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.PercentEncoding;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import dev.proef.lsp.ide.markdown.Markdown;
import dev.proef.lsp.ide.markdown.Masking;
import dev.proef.lsp.ide.markdown.Summaries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** On a sentence: its macro and arguments, and the requests that it will send. */
final class SentenceHover {
  private static final int ROWS_SHOWN = 5;
  private static final int VALUE_SHOWN = 200;

  private SentenceHover() {}

  static Optional<Hover> at(Snapshot snapshot, FeatureFile file, int offset) {
    return FeatureCursor.sentenceAt(file, offset)
        .flatMap(
            step ->
                describe(snapshot, file, step).map(text -> new Hover(step.sentenceSpan(), text)));
  }

  private static Optional<String> describe(Snapshot snapshot, FeatureFile file, Step written) {
    List<Macro> macros = FeatureCursor.macros(snapshot, file, written);
    if (macros.isEmpty()) {
      return Optional.empty();
    }
    Markdown page = new Markdown();
    macros.forEach(macro -> page.add(Summaries.of(macro).toString()));

    // A Background step is shown as its first scenario says it, and an outline's step row by row.
    Optional<ScenarioBlock> block =
        FeatureCursor.sayings(file, written).findFirst().map(it -> it.scenario().block());
    List<FeatureCursor.Saying> sayings =
        FeatureCursor.sayings(file, written)
            .takeWhile(it -> it.scenario().span().equals(block.orElseThrow().span()))
            .toList();
    boolean varies =
        sayings.stream().map(it -> it.step().texts().toString()).distinct().count() > 1;
    Values values = withUnsetGlobalsShown(Masking.values(snapshot), snapshot);
    for (FeatureCursor.Saying saying :
        sayings.subList(0, Math.min(sayings.size(), varies ? ROWS_SHOWN : 1))) {
      ExampleRow row = saying.scenario().example();
      if (varies && row != null) {
        List<String> cells = row.row().cells().stream().map(Cell::text).toList();
        page.add("---").add("Row " + Markdown.code(String.join(" | ", cells)));
      }
      sends(snapshot, saying, values, page);
    }
    if (varies && sayings.size() > ROWS_SHOWN) {
      page.add("and " + (sayings.size() - ROWS_SHOWN) + " more");
    }
    String profile = snapshot.inputs().profile();
    return Optional.of(
        page.add(profile == null ? "" : "Environment: " + Markdown.code(profile)).toString());
  }

  private static void sends(
      Snapshot snapshot, FeatureCursor.Saying saying, Values values, Markdown page) {
    LoweredScenario lowered = snapshot.preparer().lower(saying.scenario(), values);
    Predicate<LoweredStep> own = step -> step.sentence().span().equals(saying.step().span());
    List<LoweredStep> steps = lowered.steps().stream().filter(own).toList();

    Map<String, MappedText> arguments = new LinkedHashMap<>();
    snapshot.bind(saying.step()).captures().forEach(it -> arguments.put(it.name(), it.value()));
    steps.stream()
        .limit(1)
        .filter(it -> it.row() == null)
        .flatMap(it -> it.stack().stream().limit(1))
        .map(CallFrame::arguments)
        .forEach(arguments::putAll);
    page.list(
        arguments.entrySet().stream()
            .map(
                it ->
                    Markdown.text(it.getKey())
                        + ": "
                        + Markdown.code(CodePoints.shortened(it.getValue().text(), VALUE_SHOWN)))
            .toList());

    List<String> texts = new ArrayList<>();
    // Under `table: rows` a check is lowered once for each row, but it is shown only once.
    Set<String> checks = new HashSet<>();
    for (LoweredStep step : steps) {
      String text = (step.skipped() ? "# skipped by `when`\n" : "") + request(step);
      if (!step.isExpect() || checks.add(text)) {
        texts.add(text);
      }
    }
    lowered.cleanups().stream()
        .flatMap(cleanup -> cleanup.steps().stream())
        .filter(own)
        .forEach(step -> texts.add("# when the scenario ends\n" + request(step)));
    if (!texts.isEmpty()) {
      // The ‹name› that stands in for an unset global should stay readable inside a URL.
      Summaries.hurl(
          page,
          String.join("\n\n", texts)
              .replace(PercentEncoding.percent("‹"), "‹")
              .replace(PercentEncoding.percent("›"), "›"));
    }
  }

  /** A global that has no value yet would otherwise leave a gap. */
  private static Values withUnsetGlobalsShown(Values values, Snapshot snapshot) {
    Map<String, SavedGlobal> globals = new HashMap<>(values.globals());
    snapshot
        .savedNames()
        .forEach(name -> globals.putIfAbsent(name, SavedGlobal.of("‹" + name + "›")));
    return values.forRun(values.runId(), globals);
  }

  /** The step's Hurl, with its binds and its own {@code variable:} options filled in. */
  private static String request(LoweredStep step) {
    Payload payload = step.payload();
    String text = payload.text().text();
    Map<String, String> known = new HashMap<>();
    for (Entry entry : payload.tree().entries()) {
      for (Operand.Definition definition : entry.definitions()) {
        Operand value = definition.value();
        String written = value.span().of(text);
        known.put(
            definition.name().text(),
            value instanceof HurlString string ? string.constant().orElse(written) : written);
      }
    }
    step.hidden().keySet().forEach(name -> known.put(name, Credentials.MASK));
    for (Bind bind : step.binds()) {
      String value = bind.held();
      List<Placeholder> inside =
          HurlParser.template(value, HurlParser.Mode.PLAIN).marks().placeholders();
      known.put(
          bind.name(), bind.secret() != null ? Credentials.MASK : filled(value, 0, inside, known));
    }
    // A fragment's text starts at its annotation, which is no part of the request.
    int start =
        step.fragment() == null
            ? payload.start()
            : payload.tree().entries().stream().findFirst().map(it -> it.span().start()).orElse(0);
    return filled(text, start, payload.tree().marks().placeholders(), known).strip();
  }

  private static String filled(
      String text, int start, List<Placeholder> placeholders, Map<String, String> known) {
    StringBuilder filled = new StringBuilder();
    int done = start;
    for (Placeholder placeholder : placeholders) {
      String value = known.get(placeholder.name().text());
      if (value != null && placeholder.span().start() >= done) {
        boolean inJson = placeholder.place() == Slot.JSON_STRING;
        // Binds that read each other can double in length at every step.
        filled
            .append(text, done, placeholder.span().start())
            .append(CodePoints.shortened(inJson ? JsonString.escaped(value) : value, VALUE_SHOWN));
        done = placeholder.span().end();
      }
    }
    return filled.append(text, done, text.length()).toString();
  }
}
