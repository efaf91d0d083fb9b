package dev.proef.lsp.ide.completion;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.Labels;
import dev.proef.core.feature.Dialect;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.OutlinePlaceholder;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Macro;
import dev.proef.core.tags.ReservedTags;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Completion in a feature. It goes by the line, which is seldom valid Gherkin yet. */
final class FeatureCompletion {
  private static final Pattern LANGUAGE = Pattern.compile("^#\\s*language\\s*:\\s*([\\w-]*)\\z");
  private static final Pattern TAG = Pattern.compile("(?<!\\S)@\\S*\\z");
  private static final Pattern COLUMN = Pattern.compile("<([^<>|]*)\\z");

  private final Snapshot snapshot;
  private final FeatureFile file;
  private final Line line;
  private final Optional<ScenarioBlock> block;

  FeatureCompletion(Snapshot snapshot, FeatureFile file, Line line) {
    this.snapshot = snapshot;
    this.file = file;
    this.line = line;
    this.block = FeatureCursor.blockAt(file, line.offset());
  }

  List<Proposal> proposals() {
    List<Proposal> columns = line.endsIn(COLUMN).map(this::columns).orElse(List.of());
    if (!columns.isEmpty() || inDocString()) {
      return columns;
    }
    if (line.before().startsWith("#")) {
      return line.endsIn(LANGUAGE).map(this::languages).orElse(List.of());
    }
    if (line.before().startsWith("@")) {
      return line.endsIn(TAG).map(this::tags).orElse(List.of());
    }
    if (line.before().startsWith("|")) {
      return cell();
    }
    return file.dialect()
        .stepKeywordAt(line.before(), 0)
        .map(keyword -> SentenceCompletion.after(keyword, snapshot, file, line))
        .orElseGet(this::keywords);
  }

  private boolean inDocString() {
    return file.stepAt(line.offset())
        .flatMap(Step::docString)
        .filter(it -> it.span().touches(line.offset()))
        .isPresent();
  }

  private List<Proposal> keywords() {
    Dialect dialect = file.dialect();
    List<String> steps = dialect.step().stream().filter(it -> !it.equals("* ")).toList();
    List<String> keywords = new ArrayList<>();
    if (file.feature().filter(it -> it.heading().line().end() < line.start()).isEmpty()) {
      dialect.feature().forEach(it -> keywords.add(it + ": "));
    } else {
      boolean inBlock =
          IntStream.range(0, line.number())
              .mapToObj(line::trimmed)
              .anyMatch(
                  text ->
                      Stream.of(dialect.background(), dialect.scenario(), dialect.outline())
                          .flatMap(List::stream)
                          .anyMatch(it -> text.startsWith(it + ":")));
      if (inBlock) {
        keywords.addAll(steps);
      }
      // Cucumber lists the usual word for a scenario last.
      for (int i = dialect.scenario().size() - 1; i >= 0; i--) {
        keywords.add(dialect.scenario().get(i) + ": ");
      }
      dialect.outline().forEach(it -> keywords.add(it + ": "));
      block.ifPresent(any -> dialect.examples().forEach(it -> keywords.add(it + ":")));
      dialect.background().forEach(it -> keywords.add(it + ":"));
      dialect.rule().forEach(it -> keywords.add(it + ": "));
    }
    String typed = line.before();
    return keywords.stream()
        .distinct()
        .filter(it -> it.regionMatches(true, 0, typed, 0, typed.length()) && !typed.contains(":"))
        .map(
            it ->
                Proposal.of(it.strip(), Proposal.Kind.KEYWORD, line.word(typed.length()))
                    .inserting(it)
                    .leadingOn(steps.contains(it)))
        .toList();
  }

  private List<Proposal> languages(Matcher typed) {
    Span word = line.word(typed.group(1).length());
    return Proposal.values(Dialect.languages(), word, "");
  }

  /** The suite's tags, the most used first, then the reserved ones. */
  private List<Proposal> tags(Matcher typed) {
    Span word = line.word(typed.group().length());
    if (line.atEnd() && isWrittenElsewhere(typed.group())) {
      return List.of();
    }
    Map<String, Integer> uses = new TreeMap<>(CodePoints.ORDER);
    snapshot
        .scenarios()
        .forEach(it -> it.tags().forEach(tag -> uses.merge("@" + tag, 1, Integer::sum)));
    Map<String, String> details = new LinkedHashMap<>();
    uses.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .forEach(use -> details.put(use.getKey(), Labels.count(use.getValue(), "scenario")));
    // What is on this line is there already, or is the very word being typed.
    details.keySet().removeAll(List.of(line.trimmed(line.number()).split("\\s+", -1)));
    details.put("@" + ReservedTags.SKIP, "does not run");
    details.put("@" + ReservedTags.QUARANTINE, "runs, but its failure does not fail the run");
    // An editor's loose matching would turn a new tag into an old one with the same letters.
    return details.entrySet().stream()
        .filter(
            tag -> tag.getKey().regionMatches(true, 0, typed.group(), 0, typed.group().length()))
        .map(tag -> Proposal.of(tag.getKey(), Proposal.Kind.VALUE, word).detailed(tag.getValue()))
        .toList();
  }

  private boolean isWrittenElsewhere(String tag) {
    return snapshot.featureIds().stream()
            .filter(id -> !id.equals(file.id()))
            .flatMap(id -> snapshot.feature(id).orElseThrow().scenarios().stream())
            .anyMatch(it -> it.tags().contains(tag.substring(1)))
        || IntStream.range(0, file.source().lineCount())
            .filter(number -> number != line.number())
            .mapToObj(line::trimmed)
            .anyMatch(
                text -> text.startsWith("@") && List.of(text.split("\\s+", -1)).contains(tag));
  }

  private List<Proposal> columns(Matcher typed) {
    Span word = line.word(typed.group(1).length());
    return block.stream()
        .flatMap(it -> it.examples().stream())
        .flatMap(examples -> examples.columns().stream())
        .distinct()
        .filter(column -> Completions.mayBe(column, typed.group(1)))
        .map(
            column ->
                Proposal.of(column, Proposal.Kind.VARIABLE, word)
                    .inserting(column + line.lacking(">", word))
                    .detailed("column"))
        .toList();
  }

  /** A param in a step's table, or a placeholder in the header of Examples. */
  private List<Proposal> cell() {
    int top = line.number();
    while (top > 0 && line.trimmed(top - 1).startsWith("|")) {
      top--;
    }
    boolean header = top == line.number();
    int bar = line.before().lastIndexOf('|');
    Set<String> names = new LinkedHashSet<>();
    String above = top == 0 ? "" : line.trimmed(top - 1);
    Optional<Step> step = file.stepAt(file.source().offset(Math.max(top - 1, 0), 0));
    if (step.isPresent()) {
      for (Macro macro : FeatureCursor.macros(snapshot, file, step.get())) {
        if (macro.rows() ? header : bar == 0) {
          names.addAll(macro.paramNames());
          names.removeAll(macro.pattern().orElseThrow().captures());
          names.remove("docstring");
        }
      }
      step.get().table().stream()
          .filter(row -> !row.cells().isEmpty() && !row.span().touches(line.offset()))
          .forEach(row -> names.remove(row.cells().get(0).text()));
    } else if (header
        && file.dialect().examples().stream().anyMatch(it -> above.startsWith(it + ":"))) {
      block.stream()
          .flatMap(it -> it.steps().stream())
          .flatMap(it -> it.texts().stream())
          .forEach(
              text ->
                  OutlinePlaceholder.in(text.text()).forEach(it -> names.add(it.name().text())));
    }
    Arrays.stream(line.before().substring(0, bar).split("\\|", -1))
        .map(String::strip)
        .forEach(names::remove);
    Span word = line.word(line.before().substring(bar + 1).stripLeading().length());
    return names.stream().map(name -> Proposal.of(name, Proposal.Kind.KEY, word)).toList();
  }
}
